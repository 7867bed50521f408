# Sights, lights and smoke, for the rules of docs/packs/night.md.
format: ty-env units
version: 1
types:
  # Thermal sights, FEW-14 and FF-17. The M2 and the M3 are also HOUSE-5's scouts.
  M1: {gear: {imager: true}}
  M1A1: {gear: {imager: true}}
  ITV: {gear: {imager: true}}
  AH-64: {gear: {imager: true}}
  M3: {gear: {imager: true, scout: true}}
  T-80: {gear: {trial_imager: true, searchlight: 8, infrared: 4}}

  # Searchlights and infrared lamps, FF-14 and FF-15. Types that Firefight lacks follow their class.
  M48: {gear: {searchlight: 8, infrared: 5}}
  M60: {gear: {searchlight: 8, infrared: 5}}
  M60A2: {gear: {searchlight: 8, infrared: 5}}
  M60A3: {gear: {searchlight: 8, infrared: 5}}
  MBT-70: {gear: {searchlight: 8, infrared: 5}}
  M551: {gear: {searchlight: 8, infrared: 5, breaks_ice: true}}
  Centurion: {gear: {searchlight: 8, infrared: 5}}
  Chieftain: {gear: {searchlight: 8, infrared: 5}}
  Challenger: {gear: {searchlight: 8, infrared: 5}}
  Leopard I: {gear: {searchlight: 8, infrared: 5}}
  Leopard II: {gear: {searchlight: 8, infrared: 5}}
  Leopard 1A5: {gear: {searchlight: 8, infrared: 5}}
  Merkava 2: {gear: {searchlight: 8, infrared: 5}}
  AMX-30: {gear: {searchlight: 8, infrared: 5}}
  T-34/85: {gear: {searchlight: 8, infrared: 4}}
  T-55: {gear: {searchlight: 8, infrared: 4}}
  T-55AD: {gear: {searchlight: 8, infrared: 4}}
  T-62: {gear: {searchlight: 8, infrared: 4}}
  T-64: {gear: {searchlight: 8, infrared: 4}}
  T-72: {gear: {searchlight: 8, infrared: 4}}
  ASU-85: {gear: {searchlight: 8, infrared: 4}}
  BMP-1: {gear: {searchlight: 5, infrared: 3}}
  BMP-2: {gear: {searchlight: 5, infrared: 3}}
  BMD: {gear: {searchlight: 5, infrared: 3}}
  BTR: {gear: {searchlight: 5, infrared: 3}}
  BRDM-AT: {gear: {searchlight: 5, infrared: 3}}
  PT-76: {gear: {searchlight: 5, infrared: 3}}
  ZSU-23-4: {gear: {searchlight: 5, infrared: 3, breaks_ice: true}}
  SA-13: {gear: {searchlight: 5, infrared: 3}}
  ACRV: {gear: {searchlight: 5, infrared: 3, breaks_ice: true}}
  BRDM-2: {gear: {searchlight: 5, infrared: 3, scout: true}}
  Mi-24: {gear: {infrared: 4}}
  Soviet infantry: {gear: {infrared: 2, starlight: rpg}}
  BMD squad: {gear: {infrared: 2, starlight: rpg}}
  Soviet engineers: {gear: {infrared: 2, starlight: rpg}}
  RPG fire team: {gear: {infrared: 2, starlight: rpg}}
  Soviet MG fire team: {gear: {infrared: 2}}
  SPG-9: {gear: {infrared: 2}}
  AGS-17: {gear: {infrared: 2}}
  Grenade launcher: {gear: {infrared: 2}}
  AT-4: {gear: {infrared: 2}}
  Sagger team: {gear: {infrared: 2}}

  # Starlight scopes, FF-16, and the M203 of FF-12.
  RPG-7V: {gear: {starlight: rpg}}
  Dismounted RPG: {gear: {starlight: rpg}}
  US infantry: {gear: {starlight: small_arms, flare_launcher: true}}
  US rifle squad: {gear: {starlight: small_arms, flare_launcher: true}}
  Ranger: {gear: {starlight: small_arms, flare_launcher: true}}
  Dragon fire team: {gear: {starlight: small_arms, flare_launcher: true}}
  British infantry: {gear: {starlight: small_arms, flare_launcher: true}}
  Fire team: {gear: {starlight: small_arms, flare_launcher: true}}
  MG fire team: {gear: {starlight: small_arms}}
  MG team: {gear: {starlight: small_arms}}
  Dismounted MG: {gear: {starlight: small_arms}}
  90mm team: {gear: {starlight: small_arms}}
  Dragon team: {gear: {starlight: small_arms}}
  Javelin: {gear: {starlight: small_arms}}
  AAWS-M: {gear: {starlight: small_arms}}
  MILAN: {gear: {starlight: small_arms}}
  M113: {gear: {starlight: vehicle}}
  M114: {gear: {starlight: vehicle}}
  M150: {gear: {starlight: vehicle}}
  Vulcan: {gear: {starlight: vehicle}}
  ADATS: {gear: {starlight: vehicle}}
  Dismounted TOW: {gear: {starlight: vehicle}}
  Jeep: {gear: {starlight: vehicle}}
  STRV: {gear: {starlight: vehicle}}
  Jagdpanzer Kanone: {gear: {starlight: vehicle, crosses_ice: true}}
  Jaguar 1: {gear: {starlight: vehicle}}
  Jaguar 2: {gear: {starlight: vehicle}}
  Fuchs: {gear: {starlight: vehicle}}
  AMX-10: {gear: {starlight: vehicle}}
  AMX-10RC: {gear: {starlight: vehicle}}
  VAB: {gear: {starlight: vehicle}}
  VAB HOT: {gear: {starlight: vehicle}}
  Marder: {gear: {starlight: vehicle}}
  Luchs: {gear: {starlight: vehicle}}
  FV 432: {gear: {starlight: vehicle}}
  MCV-80: {gear: {starlight: vehicle, breaks_ice: true}}
  Scorpion: {gear: {starlight: vehicle}}
  Scimitar: {gear: {starlight: vehicle}}
  Spartan: {gear: {starlight: vehicle}}
  FISTV: {gear: {starlight: tripod}}
  Observer: {gear: {starlight: tripod}}

  # Smoke, FF-18 and FT-10.
  SP74: {gear: {searchlight: 5, infrared: 5, smoke_range: 5, smoke_generator: true, breaks_ice: true}}
  51mm mortar: {gear: {smoke_range: 2, starlight: small_arms}}
  Carl Gustav: {gear: {smoke_range: 2, starlight: small_arms}}

  # Ice, FF-22. The source lists the vehicles that it bears; those that Firefight lacks go by their hulls.
  FOG-M: {gear: {breaks_ice: true}}
  120mm carrier: {gear: {breaks_ice: true}}

  # Bad going, FEW-13 and FEW-26.
  Hmmwv: {gear: {all_terrain: true}}
  TOW Hmmwv: {gear: {all_terrain: true, starlight: vehicle}}
