# Gear for artillery and engineering. Types that are `like` these share it.
format: ty-env units
version: 1
types:
  # FEW-16. The ranges and shifts are ours.
  Mortar carrier: {gear: {mortar_range: 28}}
  120mm carrier: {gear: {mortar_shift: 1}}
  120mm mortar: {gear: {mortar_range: 28, mortar_shift: 1}}
  81mm mortar: {gear: {mortar_range: 23, climber: true}}
  60mm mortar: {gear: {mortar_range: 15, climber: true}}
  # FEW-9
  M1A1: {gear: {gas_proof: true}}
  M3: {gear: {gas_proof: true}}
  ADATS: {gear: {gas_proof: true}}
  FOG-M: {gear: {gas_proof: true}}
  T-80: {gear: {gas_proof: true}}
  BMP-2: {gear: {gas_proof: true}}
  BTR: {gear: {gas_proof: true}}
  BRDM-2: {gear: {gas_proof: true}}
  # FF-34
  US engineers: {gear: {sapper: true}}
  Soviet engineers: {gear: {sapper: true}}
  # FEW-1, FEW-2
  Motorcycle: {gear: {trail_bike: true}}
  Ranger: {gear: {climber: true}}
  90mm team: {gear: {climber: true}}
