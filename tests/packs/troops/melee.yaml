# Every kind of load and team, on a map so small that random play uses them all.
format: ty-env scenario
version: 1
title: Troops' melee
map:
  terrain: |
    . w . . T . . . w
     w . . . T . . . w
    . T . . w . . w .
     w . . . T . w . .
turns: 5
attacker: soviet
border_station: "0101"

us:
  in_defilade: true
  forces:
    garrison:
      units: {Challenger: Y66, M113: Y11, US infantry: Y11, M150: Y21, Police: P1, Hmmwv: H1, Towed 20mm: H1, Ranger: R1}
      dummies: 1
      set_up: 0101-0204
    flight:
      units: {UH-60: U1, Ranger: R2 R3}
      enter: west edge
      loading: mounted
  leaders: {company: Y66, platoon: R1}

soviet:
  waves: 2
  forces:
    column:
      units: {T-62: 101, BMP-1: 511, Soviet infantry: 511 512, Truck: T1, 120mm mortar: M1}
      set_up: 0801-0904
    air: {units: {Mi-24: MI1}}
  leaders: {company: 101}
  morale: {hesitation: 3, break: 3}

victory:
  goals:
    - {exit: west edge, units: 6}
