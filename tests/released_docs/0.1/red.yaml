format: ty-env force
version: 1
side: soviet
size: small
mission: seize villages
quality: fair
buy:
  T-72 platoon: 2
  BMP-1 platoon: 1
  ZSU-23-4: 1
headquarters: [BMP-1 platoon]
rollers: {T-72: 1}
works: {minefields: 1}
artillery:
  batteries: 2
  salvoes: {HE: 6, smoke: 2}
