# This scenario is ours. It shows active protection against top attack, hit location, lobbers, smoke rounds and
# mine clearing.
format: ty-env scenario
version: 1
title: Counterstroke
goal: The British and Germans must leave no Soviet unit within 1 hex of Langen when turn 9 ends.
packs: [fire_team]
map: map 3
turns: 9
attacker: us

us:
  set_up: within 3 of west edge
  forces:
    british:
      formations: [British mechanised platoon]
      units: {Chieftain: B66 B11-B13, Spartan: 3, Javelin: 1, 51mm mortar: 1, US engineers: 1}
      loading: mounted
    german:
      units: {Leopard 1A5: G11-G13}
  leaders: {company: B66, platoon: B11 G11}
  artillery: {batteries: 1, salvoes: {HE: 8, smoke: 3}}

soviet:
  set_up: within 4 of Langen
  forces:
    flank guard:
      formations: [T-55AD platoon, T-55AD platoon, Soviet weapons platoon]
      units: {T-72A: 101 111, Soviet infantry: 401 411 412, SPG-9: 2}
      dummies: 2
  works: {entrenchments: 2}
  mines: {hidden: 4, dummies: 2}
  leaders: {company: 101 401}

victory:
  goals:
    - clear: within 1 of Langen
