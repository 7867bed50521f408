format: ty-env scenario
version: 1
title: To the Rescue
goal: The Soviets must leave no US unit in or beside Eschbach when turn 8 ends.
map: map 1
turns: 8
attacker: soviet
special_rules: false
concealment: false

us:
  secret_edge: [west, north]
  forces:
    garrison:
      units: {M3: S02 S03, US infantry: Y12 Y13}
      set_up: Eschbach
      loading: on foot
    relief:
      units: {M1: Y22 Y23}
      enter: west edge or north edge

soviet:
  forces:
    advance guard:
      units: {T-72: 111-113, BMP-1: 511-513, Soviet infantry: 511-513}
      set_up: 1 to 10 from Eschbach
      loading: mounted

victory:
  goals:
    - clear: within 1 of Eschbach
