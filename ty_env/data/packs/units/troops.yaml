# Gear for the rules on troops and their transport; see docs/packs/troops.md.
format: ty-env units
version: 1
types:
  # FF-3, FF-5, FF-24, FF-35
  M113: {gear: {ports: hatches, weapon_team: Dismounted MG, detaches: gun}}
  M150: {gear: {weapon_team: Dismounted TOW, detaches: missile}}
  ITV: {gear: {weapon_team: Dismounted TOW, detaches: missile}}
  M551: {gear: {no_riders: true}}
  M2: {gear: {ports: ports}}
  BMP-1: {gear: {ports: ports}}
  BMP-2: {gear: {ports: ports}}
  BMD: {gear: {ports: hatches}}
  BTR: {gear: {ports: ports, sprint: none}}
  Marder: {gear: {ports: ports}}
  BRDM-2: {gear: {sprint: none, weapon_team: Dismounted RPG, detaches: crew}}
  BRDM-AT: {gear: {sprint: none, weapon_team: Dismounted RPG, detaches: crew}}
  T-62: {gear: {weapon_team: Dismounted MG, detaches: crew}}
  PT-76: {gear: {sprint: half, no_riders: true}}
  ASU-85: {gear: {sprint: half, takes_riders: true}}
  Jagdpanzer Kanone: {gear: {takes_riders: true}}
  Chieftain: {gear: {sprint: none}}
  Luchs: {gear: {sprint: none}}
  Fuchs: {gear: {sprint: none}}
  VAB: {gear: {sprint: none}}
  VAB HOT: {gear: {sprint: none}}
  AMX-10RC: {gear: {sprint: none}}
  Dismounted MG: {gear: {detached: true}}
  Dismounted TOW: {gear: {detached: true}}
  Dismounted RPG: {gear: {detached: true}}

  # FF-32
  US infantry: {gear: {rifle_team: Dragon fire team, gun_team: MG fire team}}
  US rifle squad: {gear: {rifle_team: Fire team, gun_team: MG fire team}}
  US engineers: {gear: {rifle_team: "", gun_team: ""}}
  Soviet infantry: {gear: {rifle_team: RPG fire team, gun_team: Soviet MG fire team}}
  BMD squad: {gear: {rifle_team: RPG fire team, gun_team: Soviet MG fire team}}
  British infantry: {gear: {rifle_team: Fire team, gun_team: MG fire team}}
  Fire team: {gear: {half_squad: true}}
  Dragon fire team: {gear: {half_squad: true}}
  MG fire team: {gear: {half_squad: true}}
  RPG fire team: {gear: {half_squad: true}}
  Soviet MG fire team: {gear: {half_squad: true}}

  # FF-36, FT-7, FT-8, FEW-13, FEW-28, FEW-29
  Truck: {gear: {soft: true, sprint: half, sling: wheels}}
  Hmmwv: {gear: {soft: true, sprint: none, sling: wheels}}
  TOW Hmmwv: {gear: {soft: true, sprint: none, sling: wheels, ranger: true}}
  Jeep: {gear: {soft: true, sprint: none}}
  Motorcycle: {gear: {soft: true, sprint: none, sling: wheels, tows_nothing: true}}
  Towed 20mm: {gear: {towed: true}}
  Rapier: {gear: {towed: true}}
  120mm mortar: {gear: {towed: true, sling: mortar}}
  UH-60: {gear: {lift: 3, sling: wheels}}
  Mi-24: {gear: {lift: 2, sling: mortar}}

  # FEW-6, FEW-21. Types that other troops share, such as the Stinger, are rangers by their force's key.
  Ranger: {gear: {ranger: true}}
  90mm team: {gear: {ranger: true}}
  60mm mortar: {gear: {ranger: true}}
  81mm mortar: {gear: {ranger: true}}
  Police: {gear: {police: true}}
