format: ty-env scenario
version: 1
title: Surprise
goal: When turn 8 ends, the Soviets must have destroyed two US vehicles for each that they lost, and at least two.
map: [[map 3], [map 4]]
turns: 8
attacker: soviet

us:
  forces:
    tanks:
      formations: [Team Yankee tanks, Team Bravo tanks]
      without: Y22
      set_up: map 3 and 8 or more from south edge of map 3
    infantry:
      formations: [Team Yankee mech, Team Bravo mech, Delta Company mech]
      set_up: map 4 and west of (Hill 219 or Hill 221) and 8 or more from north edge of map 4
      loading: mounted
    helicopter: {units: {AH-64: AH1}}
  leaders: {company: Y66 B66 D66, executive: Y55, platoon: Y11 Y21 Y31 B11 B21 D11 D21}
  morale: {hesitation: 15, break: 29}

soviet:
  forces:
    tanks:
      formations: [3rd tank company]
      set_up: map 4 and within 1 of trail except west of Hill 219
    helicopter: {units: {Mi-24: MI1}}
  leaders: {company: 301}

victory:
  goals:
    - {destroy: 2, ratio: 2}

variants:
  ambush:
    title: Surprise, with a platoon or a bluff in the wood line
    soviet:
      forces:
        ambush:
          lots: [{units: {T-72: 211-213}}, {dummies: 3}, {dummies: 3}]
          draw: 1
          set_up: wood line and within 4 of trail
