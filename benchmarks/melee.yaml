# Every rule on a map so small that random play runs into them all.
format: ty-env scenario
version: 1
title: Melee
map:
  terrain: |
    . w . . ~ . . . w
     . . . . ~ . . . .
    . T . . ~ . . . .
     . . . . ~ . w . .
    . . w . ~ . . . .
     . . . . ~ . . . T
  heights: |
    1 1 . . . . . 1 2
     1 . . . . . . 1 1
    . . . . . . . . .
     . . . . . . . . .
    . . . . . . . . .
     . . . . . . . . .
  roads: [west 0103 0903 east]
turns: 12
attacker: soviet

us:
  secret_edge: [north, east, south, west]
  forces:
    garrison:
      units: {M1: Y66 Y21, M113: Y11, US infantry: Y11 Y12, ITV: YT1, Leopard II: L1, FISTV: F1 F2 F3}
      dummies: 3
    relief:
      units: {M3: S01}
      enter: north edge or east edge or south edge or west edge
    air: {units: {AH-64: AH1, A-10: HOG1 HOG2}}
  works: {entrenchments: 1, ditches: 2, minefields: 1, hidden_minefields: 1}
  leaders: {company: Y66, platoon: Y11 Y21}
  morale: {hesitation: 3, break: 12}
  artillery: {batteries: 3, salvoes: {HE: 6, ICMDP: 4, smoke: 4, FASCAM: 2, Copperhead: 9}}

soviet:
  waves: 2
  forces:
    tanks:
      units: {T-72: 101-123, T-72-PT: 803}
      set_up: 0703 0705
    others:
      units: {BMP-1: 501 511, Soviet infantry: 501 511, ZSU-23-4: 801 804, MTU: 802, ACRV: 901}
    air: {units: {Mi-24: MI1, SU-25: SU1}}
  leaders: {company: 101 501}
  morale: {hesitation: 3, break: 6}
  artillery: {batteries: 1, salvoes: {HE: 6, smoke: 3, chemical: 1}}

victory:
  early: true
  goals:
    - {exit: west edge, units: 3}
