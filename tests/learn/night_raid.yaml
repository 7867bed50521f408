# Small, and full of the packs' verbs and questions.
format: ty-env scenario
version: 1
title: Night raid
packs: [firefight]
night: true
map:
  terrain: |
    w w . . . . . . . . . . w w
     w . . . . . . . . . . . w w
    . . . T T . . . . . . . . .
     . . . T . . . . . w . . . .
    . w . . . . . . . w w . . .
     w w . . . . . . . . . . . .
  towns: {Millbrook: 0403}
turns: 5
attacker: soviet
us:
  set_up: within 2 of Millbrook
  forces:
    garrison:
      units: {M1: Y21, M113: Y11, US infantry: Y11}
  leaders: {platoon: Y21}
soviet:
  forces:
    column:
      units: {T-62: 101-113, BMP-1: 511 512, Soviet infantry: 511 512}
      enter: east edge
  leaders: {company: 101}
victory:
  goals:
    - clear: Millbrook
