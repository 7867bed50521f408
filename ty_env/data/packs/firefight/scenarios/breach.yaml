# This scenario is ours. It shows engineers, tank riders, defilade, canister, fire teams and counted ammunition.
format: ty-env scenario
version: 1
title: The Breach at Arnsdorf
goal: The Soviets must hold Arnsdorf, with no US unit in it, when turn 12 ends.
packs: [firefight]
map: map 2
turns: 12
attacker: soviet

us:
  edge: west
  set_up: within 4 of Arnsdorf
  in_defilade: true
  forces:
    garrison:
      formations: [US light platoon]
      units: {M60A3: A11 A12, M150: AT1, US rifle squad: A66}
  works: {entrenchments: 2, minefields: 4, ditches: 2}
  leaders: {company: A66, platoon: A11}

soviet:
  edge: north
  forces:
    tanks with riders:
      units: {T-62: 101 111-113 121-123, Soviet infantry: 111-113}
      set_up: within 4 of north edge and Lauter east bank
    assault group:
      formations: [Soviet airborne platoon, Soviet engineer platoon]
      units: {ASU-85: 201 202, SP74: 301}
      set_up: within 4 of north edge and Lauter east bank
      loading: mounted
  leaders: {company: 101 201}
  artillery: {batteries: 1, salvoes: {HE: 8, smoke: 3}}

victory:
  goals:
    - hold: Arnsdorf

variants:
  spring:
    title: The Breach at Arnsdorf, in rain and mud
    goal: The Soviets must hold Arnsdorf, with no US unit in it, when turn 22 ends.
    turns: 22
    options: {weather: rain, mud: true}
