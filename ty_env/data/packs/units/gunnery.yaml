# Gear for the rules of direct fire. A gun's load is Firefight's count of rounds over four, rounded up.
format: ty-env units
version: 1
types:
  # US tanks
  M1: {gear: {gun_load: 16, canister: true, beehive: true}}
  M1A1: {gear: {gun_load: 16, canister: true, beehive: true}}
  M48: {gear: {gun_load: 16, canister: true, beehive: true}}
  M60: {gear: {gun_load: 16, canister: true, beehive: true}}
  M60A2: {gear: {gun_load: 8, missile_load: 12, canister: true, beehive: true}}
  M60A3: {gear: {gun_load: 16, canister: true, beehive: true}}
  MBT-70: {gear: {gun_load: 16, canister: true, beehive: true, stabilised: true, roof_mg: true}}
  M551: {gear: {gun_load: 5, missile_load: 8, canister: true, beehive: true, roof_mg: true}}

  # Other Western vehicles
  Chieftain: {gear: {gun_load: 16, stabilised: true, roof_mg: true}}
  Leopard II: {gear: {gun_load: 15, stabilised: true, roof_mg: true}}
  Leopard 1A5: {gear: {turret_armour: 3}}
  STRV: {gear: {gun_load: 13}}
  Jagdpanzer Kanone: {gear: {gun_load: 10, fixed_gun: true, roof_mg: true}}
  Scorpion: {gear: {gun_load: 10}}
  Marder: {gear: {gun_load: 4, stabilised: true, roof_mg: true}}
  M3: {gear: {gun_load: 4}}
  M113: {gear: {gun_load: 4}}
  M114: {gear: {gun_load: 4, stabilised: true}}
  M150: {gear: {missile_load: 10}}
  ITV: {gear: {missile_load: 10}}
  Vulcan: {gear: {gun_load: 5, stabilised: true, flak_gun: true}}
  ADATS: {gear: {missile_load: 8}}
  FOG-M:
    guessed: {missile: 24, restricted: true}
    reconstructed: {missile_range: 46}
    gear: {missile_load: 12, blind_fire: true}
  Jeep: {gear: {gun_load: 4, stabilised: true}}
  Motorcycle: {gear: {stabilised: true}}

  # Soviet vehicles
  T-55AD: {gear: {gun_missile: true, active_protection: 5}}
  T-62: {gear: {gun_load: 10}}
  T-64: {gear: {gun_load: 11, gun_missile: true}}
  T-72: {gear: {gun_load: 11}}
  T-72A: {gear: {reactive_armour: early}}
  T-80: {gear: {gun_load: 11, gun_missile: true}}
  T-80U: {gear: {reactive_armour: kontakt_5, warhead: tandem}}
  PT-76: {gear: {gun_load: 10}}
  ASU-85: {gear: {gun_load: 10, fixed_gun: true}}
  SP74: {gear: {gun_load: 5, roof_mg: true}}
  BMP-1: {gear: {gun_load: 10, missile_load: 5, stabilised: true}}
  BMP-2: {gear: {gun_load: 10, missile_load: 5, stabilised: true}}
  BMD: {gear: {gun_load: 8, missile_load: 4, stabilised: true, troop_bonus: 1}}
  BTR: {gear: {gun_load: 4, stabilised: true}}
  BRDM-2: {gear: {gun_load: 4, stabilised: true}}
  BRDM-AT: {gear: {missile_load: 14}}
  ZSU-23-4: {gear: {gun_load: 5, stabilised: true, flak_gun: true}}

  # Troops. A Western squad's LAWs, one a man, make three attacks. Split, it keeps them in its rifle team.
  US infantry: {gear: {gun_load: 3, missile_load: 2, law: true}}
  US rifle squad: {gear: {gun_load: 3, law: true}}
  Ranger: {gear: {gun_load: 3, law: true}}
  British infantry: {gear: {gun_load: 3, law: true}}
  Fire team: {gear: {gun_load: 3, law: true}}
  Dragon fire team: {gear: {gun_load: 3, missile_load: 2, law: true}}
  Dragon team: {gear: {missile_load: 2}}
  Dismounted TOW: {gear: {missile_load: 10}}
  Soviet infantry: {gear: {gun_load: 2}}
  Soviet engineers: {gear: {gun_load: 2}}
  BMD squad: {gear: {gun_load: 2}}
  RPG fire team: {gear: {gun_load: 2}}
  RPG-7V: {gear: {gun_load: 2}}
  Dismounted RPG: {gear: {gun_load: 2}}
  SPG-9: {gear: {gun_load: 2}}
  AT-4: {gear: {missile_load: 4}}
  Sagger team: {gear: {missile_load: 4}}
  90mm team: {gear: {flechette: true}}
  Carl Gustav: {gear: {bunker_attack: 4}}
  MILAN 2T: {gear: {warhead: tandem}}
  Javelin: {gear: {warhead: dual_mode}}
  AAWS-M: {gear: {warhead: dual_mode}}
  AGS-17: {gear: {lobber: true}}
  Grenade launcher: {gear: {lobber: true}}
  51mm mortar: {gear: {lobber: true}}
  Rapier: {gear: {setup_turns: 2}}

  # Helicopters
  AH-64: {gear: {missile_load: 8}}
  Mi-24: {gear: {missile_load: 4}}
