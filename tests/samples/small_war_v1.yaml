# A small battle with one of everything, so that random play meets every kind of decision.
format: ty-env scenario
version: 1
title: Small war
turns: 8
attacker: soviet
map:
  terrain: |
    . . w w . . . ~ . . . .
     . w w . . . ~ . . w w .
    . . T T . . . ~ . . w .
     . . T . . . ~ . . . . .
    . w . . w . . ~ . w . .
     . w w . w . . ~ . w . .
    . . . . . . . ~ . . . .
     w w . . . . ~ . . . w .
  towns: {Dorf: "0303"}
us:
  set_up: within 5 of west edge
  secret_edge: [north, west]
  forces:
    garrison:
      units: {M1: Y66 Y21, M113: Y11, US infantry: Y11 Y12, FISTV: YFS}
      dummies: 3
    relief:
      units: {M3: S01, AH-64: 1, A-10: 2}
      enter: north edge or west edge
  works: {entrenchments: 1, ditches: 1, minefields: 1, hidden_minefields: 2}
  leaders: {company: Y66, platoon: Y11 Y21}
  artillery: {batteries: 2, salvoes: {HE: 3, ICMDP: 3, smoke: 2, FASCAM: 2, Copperhead: 6}}
soviet:
  set_up: within 4 of east edge
  waves: 2
  forces:
    tanks:
      units: {T-72: 101-123}
    support:
      units: {BMP-1: 501 511, Soviet infantry: 501 511, ZSU-23-4: 801, MTU: 802}
      random_groups: {size: 2, gap: 2, first: 1, first_in: north half}
    air:
      units: {Mi-24: 1, SU-25: 1}
  leaders: {company: 101 501}
  morale: {hesitation: 1, break: 2}
  artillery: {batteries: 2, salvoes: {HE: 8, ICMDP: 4, smoke: 2, chemical: 1}}
victory:
  goals:
    - clear: Dorf
    - {exit: west edge, units: 2}
