# Unit types. Each value stands under its origin:
#   printed        GDW's rulebook
#   errata         GDW's clarifications of November 1988
#   fan_sheet      a fan's house-rule sheet, which is not a transcript of the counters
#   reconstructed  inferred from a like type, or by the formulas in docs/data.md
#   guessed        reconstructed with no data to go on
# A weapon that is left out is not carried. The category is `vehicle` unless given.
format: ty-env units
version: 1
types:
  # United States
  M1:
    nation: us
    traits: [tank]
    also_called: [Abrams]
    fan_sheet: {gun: 10, gun_range: 10, defense: 10, movement: 8, restricted: false}
  M3:
    nation: us
    also_called: [Bradley]
    printed: {missile_limit: 2}
    fan_sheet: {gun: 2, missile: 24, missile_range: 20, defense: 2, movement: 6, restricted: true}
    reconstructed: {gun_range: 4}
  M113:
    nation: us
    traits: [carrier]
    fan_sheet: {gun: 1, defense: 1, movement: 5, restricted: false}
    reconstructed: {gun_range: 2}
  ITV:
    nation: us
    traits: [hull_down]
    also_called: [M901]
    fan_sheet: {missile: 24, missile_range: 20, defense: 1, movement: 6, restricted: true}
  FISTV:
    nation: us
    traits: [observer, designator]
    reconstructed: {defense: 1, movement: 6}
  US infantry:
    nation: us
    category: troop
    traits: [infantry]
    also_called: [US troops]
    printed: {missile_limit: 2}
    errata: {defense: 3}
    fan_sheet: {gun: 2, gun_range: 2, missile: 18, missile_range: 5, movement: 1, restricted: true}
  Bannon:
    nation: us
    category: troop
    traits: [rides_tanks]
    guessed: {defense: 1, movement: 1}
  AH-64:
    nation: us
    category: helicopter
    also_called: [Apache]
    fan_sheet: {gun: 2, gun_range: 6, missile: 26, missile_range: 30}
    reconstructed: {restricted: false}
  A-10:
    nation: us
    category: aircraft
    also_called: [Warthog]
    guessed: {strafe: 12, bomb_vehicles: 12, bomb_troops: 12}

  # Soviet Union
  T-72:
    nation: soviet
    traits: [tank]
    fan_sheet: {gun: 10, gun_range: 8, defense: 6, movement: 6}
    guessed: {restricted: false}
  T-72-PT: {like: T-72, traits: [tank, roller], also_called: [T-72 roller]}
  T-62:
    nation: soviet
    traits: [tank]
    fan_sheet: {gun: 8, gun_range: 6, defense: 4, movement: 6, restricted: false}
  BMP-1:
    nation: soviet
    traits: [carrier]
    printed: {missile_limit: 2}
    fan_sheet: {gun: 3, gun_range: 4, missile: 12, missile_range: 16, defense: 1, movement: 6, restricted: true}
  BMP-2:
    nation: soviet
    traits: [carrier]
    printed: {missile_limit: 2}
    errata: {gun: 2, gun_range: 4, missile: 24, missile_range: 20}
    fan_sheet: {defense: 1, movement: 6, restricted: true}
  BTR:
    nation: soviet
    traits: [carrier]
    also_called: [BTR-60, BTR-70]
    fan_sheet: {gun: 1, defense: 1, movement: 6, restricted: false}
    reconstructed: {gun_range: 4}
  BRDM-AT:
    nation: soviet
    fan_sheet: {missile_range: 20, defense: 1, movement: 7, restricted: true}
    reconstructed: {missile: 24}
  Soviet infantry:
    nation: soviet
    category: troop
    traits: [infantry]
    also_called: [Soviet troops]
    fan_sheet: {gun: 2, gun_range: 2, defense: 3, movement: 1}
    reconstructed: {restricted: false}
  AT-4:
    nation: soviet
    category: troop
    also_called: [AT-4 team]
    reconstructed: {missile: 18, missile_range: 10, defense: 3, movement: 1, restricted: true}
  Grenade launcher:
    nation: soviet
    category: troop
    reconstructed: {gun_range: 4, defense: 3, movement: 1}
    guessed: {gun: 2, restricted: true}
  ZSU-23-4:
    nation: soviet
    traits: [anti_air]
    also_called: [ZSU, ZSU-23]
    guessed: {gun: 2, gun_range: 4, defense: 1, movement: 6, restricted: false}
  MTU:
    nation: soviet
    traits: [bridgelayer]
    reconstructed: {defense: 4, movement: 6}
  ACRV:
    nation: soviet
    traits: [observer]
    reconstructed: {gun: 1, gun_range: 4, defense: 1, movement: 6, restricted: false}
  Mi-24:
    nation: soviet
    category: helicopter
    also_called: [Hind]
    reconstructed: {gun: 1, gun_range: 8, missile: 24, missile_range: 35, restricted: false}
  SU-25:
    nation: soviet
    category: aircraft
    also_called: [Frogfoot]
    guessed: {strafe: 8, bomb_vehicles: 8, bomb_troops: 8}

  # For sale in custom battles, with no counter in the box
  T-72 reactive: {like: T-72, traits: [tank, reactive]}
  T-72 reactive roller: {like: T-72, traits: [tank, reactive, roller]}
  T-62 roller: {like: T-62, traits: [tank, roller]}
  M1 roller: {like: M1, traits: [tank, roller]}
  AVLB: {like: MTU, nation: us}

  # Vehicles that the rulebook describes and no printed scenario uses
  M60:
    nation: us
    traits: [tank]
    printed: {sights: thermal}
    fan_sheet: {gun: 8, gun_range: 10, defense: 6, movement: 6}
  M1A1:
    nation: us
    traits: [tank]
    printed: {sights: thermal}
    fan_sheet: {gun: 12, gun_range: 10, defense: 10, movement: 8}
  T-34/85:
    nation: soviet
    traits: [tank]
    printed: {sights: unaided}
    reconstructed: {gun: 4, gun_range: 4, defense: 2, movement: 6}
  T-55:
    nation: soviet
    traits: [tank]
    printed: {sights: infrared}
    fan_sheet: {gun: 6, gun_range: 5, defense: 4, movement: 6}
  T-64:
    nation: soviet
    traits: [tank]
    printed: {sights: infrared}
    reconstructed: {gun: 10, gun_range: 8, missile: 15, missile_range: 20, defense: 6, movement: 6, restricted: true}
  T-80:
    nation: soviet
    traits: [tank]
    printed: {sights: infrared}
    fan_sheet: {gun: 10, missile: 15, missile_range: 20, defense: 7, movement: 6}
    reconstructed: {gun_range: 8, restricted: true}
  BMD:
    nation: soviet
    traits: [carrier]
    printed: {sights: infrared}
    reconstructed: {gun: 3, gun_range: 4, missile: 12, missile_range: 16, defense: 1, movement: 6, restricted: true}
  BRDM-2:
    nation: soviet
    printed: {sights: infrared}
    fan_sheet: {gun: 1, defense: 1, movement: 7}
    reconstructed: {gun_range: 4}
  Leopard I:
    nation: german
    traits: [tank]
    also_called: [Leopard 1]
    printed: {sights: infrared}
    reconstructed: {gun: 6, gun_range: 10, defense: 2, movement: 6}
  Leopard II:
    nation: german
    traits: [tank]
    also_called: [Leopard 2]
    printed: {sights: infrared}
    reconstructed: {gun: 12, gun_range: 10, defense: 8, movement: 8}
  Marder:
    nation: german
    traits: [carrier]
    printed: {sights: infrared}
    reconstructed: {gun: 1, gun_range: 4, missile: 19, missile_range: 10, defense: 2, movement: 6, restricted: true}
  Luchs:
    nation: german
    printed: {sights: infrared}
    reconstructed: {gun: 1, gun_range: 4, defense: 2, movement: 7}
  Jagdpanzer Kanone:
    nation: german
    printed: {sights: infrared}
    reconstructed: {gun: 6, gun_range: 8, defense: 2, movement: 6}
  Jaguar 1:
    nation: german
    printed: {sights: infrared}
    reconstructed: {missile: 24, missile_range: 20, defense: 2, movement: 6, restricted: true}
  Jaguar 2:
    nation: german
    printed: {sights: thermal}
    reconstructed: {missile: 24, missile_range: 20, defense: 2, movement: 6, restricted: true}
  Fuchs:
    nation: german
    traits: [carrier]
    printed: {sights: infrared}
    reconstructed: {troops_only: true, gun: 1, gun_range: 2, defense: 1, movement: 7}
  Centurion:
    nation: british
    traits: [tank]
    printed: {sights: infrared}
    reconstructed: {gun: 6, gun_range: 8, defense: 4, movement: 5}
  Chieftain:
    nation: british
    traits: [tank]
    printed: {sights: infrared}
    reconstructed: {gun: 8, gun_range: 12, defense: 8, movement: 6}
  Challenger:
    nation: british
    traits: [tank]
    printed: {sights: infrared}
    reconstructed: {gun: 8, gun_range: 12, defense: 10, movement: 8}
  FV 432:
    nation: british
    traits: [carrier]
    printed: {sights: infrared}
    reconstructed: {troops_only: true, gun: 1, gun_range: 2, defense: 1, movement: 5}
  MCV-80:
    nation: british
    traits: [carrier]
    printed: {sights: infrared}
    reconstructed: {gun: 2, gun_range: 4, defense: 1, movement: 6}
  Scorpion:
    nation: british
    printed: {sights: infrared}
    reconstructed: {gun: 4, gun_range: 4, defense: 1, movement: 6}
  Scimitar:
    nation: british
    printed: {sights: infrared}
    reconstructed: {gun: 2, gun_range: 5, defense: 1, movement: 6}
  Spartan:
    nation: british
    traits: [carrier]
    printed: {sights: infrared}
    reconstructed: {troops_only: true, gun: 1, gun_range: 2, defense: 1, movement: 6}
  AMX-30:
    nation: french
    traits: [tank]
    printed: {sights: infrared}
    reconstructed: {gun: 6, gun_range: 10, defense: 2, movement: 6}
  AMX-10:
    nation: french
    traits: [carrier]
    printed: {sights: infrared}
    reconstructed: {gun: 1, gun_range: 4, defense: 1, movement: 6}
  VAB:
    nation: french
    traits: [carrier]
    printed: {sights: infrared}
    reconstructed: {troops_only: true, gun: 1, gun_range: 2, defense: 1, movement: 7}
  VAB HOT:
    nation: french
    printed: {sights: infrared}
    reconstructed: {missile: 24, missile_range: 20, defense: 1, movement: 7, restricted: true}
  AMX-10RC:
    nation: french
    printed: {sights: light_amplification}
    reconstructed: {gun: 6, gun_range: 10, defense: 1, movement: 6}
