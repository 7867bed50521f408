format: ty-env scenario
version: 1
title: Defense of Hill 214
goal: By night, the Soviets must clear every hex within 6 of Hill 214 within 8 turns.
map: map 2
turns: 8
attacker: soviet
night: true

us:
  set_up: within 4 of Hill 214
  forces:
    survivors:
      units: {M1: Y55 Y22 Y23 Y31, M113: Y13 Y14, US infantry: Y11-Y13 D12-D14}
      dummies: 4
  works: {entrenchments: 5, hidden_minefields: 1}
  leaders: {executive: Y55, platoon: Y11 Y31}
  morale: {hesitation: 4, break: 7}

soviet:
  company_morale: true
  forces:
    assault company:
      units: {Soviet infantry: 501-533, Grenade launcher: 502}
      set_up: 6 or more from Hill 214
    main body:
      formations: [BTR company]
      units: {T-72: 101 111-113, Soviet infantry: 002 601-633, Grenade launcher: 602}
      set_up: Arnsdorf
  leaders: {battalion: 002, company: 101 401 501 601}
  artillery: {batteries: 1, limit: 10, salvoes: {HE: 10}}

victory:
  early: true
  goals:
    - clear: within 6 of Hill 214

variants:
  stragglers:
    title: Defense of Hill 214, with five stragglers
    us:
      forces:
        stragglers:
          units: {M1: Y66 Y21 Y24 Y32-Y34, M113: Y11 Y12, US infantry: Y14, ITV: YT1 YT2}
          dummies: 4
          draw: 5
      leaders: {company: Y66, platoon: Y11 Y21 Y31}
      morale: {follows_draw: true}
