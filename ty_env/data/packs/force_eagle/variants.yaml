# The minor variants of Force Eagle's War (FEW-34). `points` is the change to its owner's total.
#
#   types, keys   it applies where one of these unit types is in play, and where all these keys are set
#   unless        it does not apply where this key is set
#   not_on        nor on these maps
#   group         no two of one group go together
#   with          it needs that variant, whose price it cancels
#   remove, add   formations of the order of battle; `scrap` removes unit types
#   each_type     new values for each of `types`
#   both          the effects of these variants
#   by_consent    it is never drawn
#   deploy        the side's ground forces all set up, anywhere but in the enemy's zones
#   changes       an overlay on the scenario

U1:
  about: No rangers or transports
  points: 5
  types: [Ranger]
  remove: [Rangers]
  changes:
    us:
      air: {airborne: ~}
U2:
  about: Two companies make a feint, and the Soviet box stays shut until 12:00
  points: -10
  types: [M1A1]
  keys: [soviet.box]
  remove: [B Company, D Company] # ours: the source lets the player choose a tank and a mech company
  changes:
    soviet: {box_opens: "12:00"}
U3a:
  about: A battleship's guns
  points: -5
  group: navy
  keys: [us.park]
  not_on: [Ardennes]
  changes:
    us:
      park:
        Missouri: {shift: 3, rate: 1, day_only: true, salvoes: {he: 20}} # the shift is ours
U3b:
  about: Five Tomahawks
  points: -3
  group: navy
  keys: [us.park]
  not_on: [Ardennes]
  changes:
    us:
      park:
        Tomahawk: {batteries: 5, rate: 1, attack: 50, unerring: true, salvoes: {he: 5}}
U3c:
  about: The battleship and the Tomahawks
  points: -10
  group: navy
  keys: [us.park]
  not_on: [Ardennes]
  both: [U3a, U3b]
U4:
  about: No Soviet aircraft or helicopters
  points: -10
  types: [SU-25, Mi-24]
  scrap: [SU-25, Mi-24]
U5:
  about: The US may use gas first
  points: -5
  keys: [us.park]
  unless: gas_used
  changes:
    us: {gas_first: true}
U6:
  about: FAADS, with two ADATS and a FOG-M
  points: -10
  types: [M2, M1A1]
  add: [FAADS]
  changes:
    options: {faads: true}
U7:
  about: No unobserved fire on the improved positions
  points: 5
  keys: [us.park, soviet.improved_positions]
  changes:
    us: {unobserved_fire: false}
U8:
  about: Hellfire replaces TOW
  points: -4
  group: TOW
  types: [M2, M3 roller, ITV, TOW Hmmwv]
  each_type: {missile: 26, missile_range: 30}
U9:
  about: Reactive armour meets TOW as it does solid shot
  points: 0
  group: TOW
  with: S2
  types: [M2, M3 roller, ITV, TOW Hmmwv]
  each_type:
    gear: {warhead: tow_2a}
U10:
  about: Uranium armour on the M1A1
  points: -5
  types: [M1A1]
  each_type: {defense: 12} # ours
U11:
  about: The mortar carriers have 120mm tubes
  points: -3
  types: [Mortar carrier]
  each_type:
    gear: {mortar_shift: 1} # ours
U12a:
  about: AAWS-M replaces Dragon
  points: -3
  types: [US infantry]
  each_type:
    missile: 24
    missile_range: 10
    gear: {warhead: dual_mode}
U12b:
  about: TOW attacks from above, and may strike a vehicle that it flies over
  points: 0
  group: TOW
  types: [M2, M3 roller, ITV, TOW Hmmwv]
  each_type:
    gear: {warhead: overflight}

S1:
  about: Thermal sights on the T-80
  points: -5
  types: [T-80]
  each_type:
    gear: {imager: true}
S2:
  about: Reactive armour on the T-80
  points: -3
  types: [T-80]
  each_type:
    gear: {reactive_armour: kontakt_5}
S3:
  about: A battalion of BM-21 rocket launchers
  points: -10
  keys: [soviet.park]
  changes:
    soviet:
      park:
        BM-21: {rate: 1, radius: 1, salvoes: {he: 10}} # the radius is ours
S4a:
  about: All Soviet ground units set up freely
  points: -10
  group: surprise
  keys: [soviet.box]
  deploy: true
S4b:
  about: On turn 2, units in the Soviet box appear anywhere out of US sight
  points: -10
  group: surprise
  keys: [soviet.box]
  changes:
    soviet: {ambush: 2}
S5:
  about: A sortie may raid the US airfield
  points: -10
  types: [SU-25]
  keys: [us.box]
  changes:
    soviet:
      air: {airfield_raid: true}
S6:
  about: Artillery smoke blocks thermal sights
  points: 0
  by_consent: true
  keys: [soviet.park]
  changes:
    options: {thermal_smoke: blocked}
