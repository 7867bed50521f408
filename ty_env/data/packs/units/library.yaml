# The types that the rule packs add. The sources' counters are on other scales, so no value here is printed:
#   fan_sheet      from the house-rule sheet
#   reconstructed  by the formulas in docs/data.md, or a weapon that a shipped type also carries
#   guessed        by analogy with a shipped type
# The other files of this folder give types their `gear`. A battle holds only those of these types that it names.
format: ty-env units
version: 1
types:
  # Western armour
  M48:
    nation: us
    traits: [tank]
    fan_sheet: {gun: 7, gun_range: 10, defense: 5, movement: 6}
  M60A2:
    nation: us
    traits: [tank]
    guessed: {gun: 6, gun_range: 6, missile: 18, missile_range: 15, defense: 6, movement: 6, restricted: true}
  M60A3:
    nation: us
    traits: [tank]
    reconstructed: {gun: 10, gun_range: 10, defense: 6, movement: 6}
  MBT-70:
    nation: us
    traits: [tank]
    guessed: {gun: 10, gun_range: 10, missile: 18, missile_range: 15, defense: 8, movement: 7, restricted: true}
  M551:
    nation: us
    traits: [tank]
    also_called: [Sheridan]
    guessed: {gun: 6, gun_range: 5, missile: 18, missile_range: 15, defense: 1, movement: 7, restricted: true}
  Leopard 1A5:
    nation: german
    traits: [tank]
    guessed: {gun: 10, gun_range: 10, defense: 2, movement: 7, sights: thermal}
  Merkava 2:
    nation: israeli
    traits: [tank]
    guessed: {gun: 10, gun_range: 10, defense: 8, movement: 5, sights: infrared}
  STRV:
    nation: swedish
    traits: [tank]
    also_called: [S-tank]
    guessed: {gun: 8, gun_range: 10, defense: 6, movement: 6, sights: infrared}

  # Western light vehicles
  M2: {like: M3, traits: [carrier]}
  M3 roller: {like: M3, traits: [roller, carrier]}
  M114:
    nation: us
    guessed: {gun: 1, gun_range: 4, defense: 1, movement: 6}
  M150:
    nation: us
    reconstructed: {missile: 24, missile_range: 20, defense: 1, movement: 6, restricted: true}
  Vulcan:
    nation: us
    traits: [anti_air]
    guessed: {gun: 2, gun_range: 4, defense: 1, movement: 5} # the ZSU's gun, as the source has it
  ADATS:
    nation: us
    traits: [anti_air]
    guessed: {gun: 2, gun_range: 4, missile: 26, missile_range: 34, defense: 2, movement: 6, restricted: true}
  FOG-M:
    nation: us
    guessed: {defense: 1, movement: 5}
  Mortar carrier:
    nation: us
    guessed: {defense: 1, movement: 5}
  120mm carrier: {like: Mortar carrier}

  # Soviet armour
  T-55AD:
    nation: soviet
    traits: [tank]
    guessed: {gun: 8, gun_range: 6, missile: 15, missile_range: 20, defense: 4, movement: 6, restricted: true}
  T-72A: {like: T-72}
  T-80U: {like: T-80, guessed: {missile: 20}}
  PT-76:
    nation: soviet
    traits: [tank]
    guessed: {gun: 3, gun_range: 4, defense: 1, movement: 5}
  ASU-85:
    nation: soviet
    guessed: {gun: 6, gun_range: 8, defense: 1, movement: 5} # the Jagdpanzer's gun, as the source has it
  SP74:
    nation: soviet
    also_called: [SAU-122]
    guessed: {gun: 6, gun_range: 5, defense: 1, movement: 6, restricted: true}
  SA-13:
    nation: soviet
    traits: [anti_air]
    guessed: {defense: 1, movement: 6}

  # Unarmoured vehicles
  Truck:
    traits: [carrier]
    guessed: {defense: 1, movement: 6}
  Hmmwv:
    nation: us
    traits: [carrier]
    guessed: {defense: 1, movement: 7}
  TOW Hmmwv:
    nation: us
    reconstructed: {missile: 24, missile_range: 20, restricted: true}
    guessed: {defense: 1, movement: 7}
  Jeep:
    nation: us
    guessed: {gun: 1, gun_range: 3, defense: 1, movement: 6}
  Motorcycle:
    guessed: {troops_only: true, gun: 1, gun_range: 1, defense: 1, movement: 6}
  Radar:
    nation: soviet
    guessed: {defense: 1, movement: 0}

  # Towed weapons
  Towed 20mm:
    nation: us
    category: troop
    guessed: {gun: 2, gun_range: 4, defense: 1, movement: 0}
  Rapier:
    nation: british
    category: troop
    guessed: {defense: 1, movement: 0}
  120mm mortar:
    nation: soviet
    category: troop
    guessed: {defense: 1, movement: 0}

  # Squads
  US rifle squad:
    nation: us
    category: troop
    traits: [infantry]
    reconstructed: {gun: 2, gun_range: 2, defense: 3, movement: 1}
  US engineers: {like: US rifle squad}
  Ranger:
    nation: us
    category: troop
    traits: [infantry]
    guessed: {gun: 3, gun_range: 1, defense: 4, movement: 1}
  British infantry:
    nation: british
    category: troop
    traits: [infantry]
    reconstructed: {gun: 2, gun_range: 2, defense: 3, movement: 1}
  Soviet engineers:
    nation: soviet
    category: troop
    traits: [infantry]
    reconstructed: {gun: 2, gun_range: 2, defense: 3, movement: 1}
  BMD squad:
    nation: soviet
    category: troop
    traits: [infantry]
    reconstructed: {gun: 2, gun_range: 2, movement: 1}
    guessed: {defense: 2}
  Police:
    category: troop
    guessed: {troops_only: true, gun: 1, gun_range: 1, defense: 2, movement: 1}

  # The halves of a squad
  Fire team:
    category: troop
    guessed: {gun: 1, gun_range: 1, defense: 2, movement: 1}
  Dragon fire team:
    nation: us
    category: troop
    reconstructed: {missile: 18, missile_range: 5, missile_limit: 2, restricted: true}
    guessed: {gun: 1, gun_range: 1, defense: 2, movement: 1}
  MG fire team:
    category: troop
    guessed: {troops_only: true, gun: 2, gun_range: 2, defense: 2, movement: 1}
  RPG fire team:
    nation: soviet
    category: troop
    guessed: {gun: 1, gun_range: 1, defense: 2, movement: 1}
  Soviet MG fire team:
    nation: soviet
    category: troop
    guessed: {troops_only: true, gun: 2, gun_range: 2, defense: 2, movement: 1}

  # Weapon teams
  MG team:
    category: troop
    guessed: {troops_only: true, gun: 3, gun_range: 3, defense: 3, movement: 1}
  AGS-17:
    nation: soviet
    category: troop
    guessed: {troops_only: true, gun: 4, gun_range: 8, defense: 3, movement: 1, restricted: true}
  51mm mortar:
    nation: british
    category: troop
    guessed: {troops_only: true, gun: 2, gun_range: 4, defense: 2, movement: 1}
  60mm mortar:
    nation: us
    category: troop
    guessed: {defense: 2, movement: 1}
  81mm mortar:
    nation: us
    category: troop
    guessed: {defense: 2, movement: 1}
  90mm team:
    nation: us
    category: troop
    guessed: {gun: 4, gun_range: 2, defense: 3, movement: 1}
  RPG-7V:
    nation: soviet
    category: troop
    guessed: {gun: 3, gun_range: 1, defense: 2, movement: 1}
  RPG-7VL: {like: RPG-7V, guessed: {gun: 4}}
  SPG-9:
    nation: soviet
    category: troop
    guessed: {gun: 4, gun_range: 4, defense: 2, movement: 1}
  Observer:
    category: troop
    traits: [observer]
    guessed: {defense: 2, movement: 1}

  # Missile teams
  Dragon team:
    nation: us
    category: troop
    reconstructed: {missile: 18, missile_range: 5, missile_limit: 2, restricted: true}
    guessed: {defense: 2, movement: 1}
  Javelin:
    nation: us
    category: troop
    guessed: {missile: 24, missile_range: 10, defense: 2, movement: 1, restricted: true}
  AAWS-M:
    nation: us
    category: troop
    guessed: {missile: 24, missile_range: 10, defense: 2, movement: 1, restricted: true}
  Carl Gustav:
    nation: british
    category: troop
    guessed: {missile: 12, missile_range: 3, defense: 2, movement: 1, restricted: true}
  MILAN:
    nation: british
    category: troop
    reconstructed: {missile: 19, missile_range: 10, restricted: true}
    guessed: {defense: 2, movement: 1}
  MILAN 2T: {like: MILAN, guessed: {missile: 24}}
  Sagger team:
    nation: soviet
    category: troop
    reconstructed: {missile: 12, missile_range: 16, restricted: true}
    guessed: {defense: 2, movement: 1}
  Stinger:
    nation: us
    category: troop
    guessed: {defense: 2, movement: 1}

  # Weapons taken off a vehicle
  Dismounted MG:
    category: troop
    guessed: {troops_only: true, gun: 2, gun_range: 2, defense: 2, movement: 0}
  Dismounted TOW:
    nation: us
    category: troop
    reconstructed: {missile: 24, missile_range: 20, restricted: true}
    guessed: {defense: 2, movement: 0}
  Dismounted RPG:
    nation: soviet
    category: troop
    guessed: {gun: 3, gun_range: 1, defense: 2, movement: 0}

  # Aircraft
  UH-60:
    nation: us
    category: helicopter
    also_called: [Black Hawk]
  F-16:
    nation: us
    category: aircraft
    guessed: {strafe: 10, bomb_vehicles: 10, bomb_troops: 10}
