format: ty-env scenario
version: 1
title: Warthogs Bar the Door
goal: The Soviets must have two units in Korberg when turn 12 ends.
map: map 4
turns: 12
attacker: soviet
zones:
  the hills: Hill 219 or Hill 221

us:
  edge: south
  set_up: gap or south of the hills
  forces:
    team yankee:
      formations: [Team Yankee tanks, Team Yankee mech]
      without: Y22 Y33
      dummies: 2
    aircraft: {units: {A-10: HOG1 HOG2}}
  leaders: {company: Y66, executive: Y55, platoon: Y11 Y21 Y31}
  morale: {hesitation: 7, break: 13}

soviet:
  edge: north
  set_up: within 1 of trail and north of the hills and 5 or more from Hill 219 # RUL-60
  forces:
    tanks:
      units: {T-72: 001}
      formations: [1st tank company, 2nd tank company]
  leaders: {battalion: 001, company: 101 201}
  morale: {hesitation: 4, break: 8}

victory:
  goals:
    - {occupy: Korberg, units: 2}

variants:
  air_defense:
    title: Warthogs Bar the Door, with a ZSU or a bluff
    soviet:
      firing_positions: true
      forces:
        air defense:
          lots: [{units: {ZSU-23-4: 801}}, {dummies: 1}]
          draw: 1
  rifle_company:
    title: Warthogs Bar the Door, with a BTR company
    soviet:
      forces:
        infantry: {formations: [BTR company]}
      leaders: {company: 101 201 401}
      morale: {hesitation: 5, break: 10}
