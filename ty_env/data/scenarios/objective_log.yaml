format: ty-env scenario
version: 1
title: Objective LOG
goal: The US must leave no Soviet unit within 6 hexes of Hill 190 or Hill 214 when turn 8 ends.
map: map 2
turns: 8
attacker: us
special_rules: false

us:
  set_up: Lauter west bank
  forces:
    team yankee:
      formations: [Team Yankee tanks, Team Yankee mech, Team Yankee antitank]
      units: {FISTV: YFS}
      loading: mounted
  leaders: {company: Y66, executive: Y55, platoon: Y11 Y21 Y31}
  morale: {hesitation: 6, break: 12}
  artillery: {batteries: 2, limit: 12, salvoes: {HE: 10, ICMDP: 4}}

soviet:
  set_up: Lauter east bank
  forces:
    commander in Lemm:
      units: {Soviet infantry: 401}
      set_up: Lemm
    commander on Hill 190:
      units: {Soviet infantry: 501}
      set_up: within 4 of Hill 190 and Lauter east bank
    battalion commander:
      units: {T-72: 001}
      set_up: within 4 of Hill 214 and Lauter east bank
    main body:
      units: {Soviet infantry: 411-413 511-513, BTR: 411 412, T-72: 111, T-62: 711-713}
      dummies: 3
      at_least: # RUL-57
        - {counters: 3, in: Lemm}
        - {counters: 3, in: within 4 of Hill 190}
        - {counters: 3, in: within 4 of Hill 214}
  works: {entrenchments: 3}
  leaders: {battalion: 001, company: 401 501}
  morale: {hesitation: 4, break: 8}
  artillery: {batteries: 1, limit: 8, salvoes: {HE: 8}}

victory:
  goals:
    - clear: within 6 of Hill 190
    - clear: within 6 of Hill 214

variants:
  hidden_platoon:
    title: Objective LOG, with a platoon or a bluff on Hill 214
    soviet:
      forces:
        reserve:
          lots: [{units: {T-72: 121-123}}, {dummies: 3}]
          draw: 1
          set_up: cover and within 2 of Hill 214
