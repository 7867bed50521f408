format: ty-env scenario
version: 1
title: Raid on Eschbach
map: map 1
turns: 6
attacker: soviet

us:
  set_up: within 2 of Eschbach
  forces:
    garrison:
      formations: [Team Yankee mech]
      units: {M1: Y21 Y22}
      dummies: 2
  works: {entrenchments: 2}
  leaders: {platoon: Y11 Y21}
  morale: {hesitation: 3, break: 6}

soviet:
  forces:
    column:
      units: {T-72: 101-123, BMP-1: 511-513, Soviet infantry: 511-513}
      enter: east edge
  leaders: {company: 101}
  artillery: {batteries: 1, salvoes: {HE: 4, smoke: 2}}

victory:
  goals:
    - clear: Eschbach
