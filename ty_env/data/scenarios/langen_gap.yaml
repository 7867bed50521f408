format: ty-env scenario
version: 1
title: Langen Gap
goal: >-
  By night, the Soviets must clear Langen and the hexes around it and take 5 units off the west edge within
  20 turns. When a wave breaks, the next sets up.
map: [[map 3, map 4]]
turns: 20
attacker: soviet
night: true
special_rules: false

us:
  set_up: map 3
  forces:
    task force:
      formations:
        - Team Yankee tanks
        - Team Bravo tanks
        - Team Yankee mech
        - Team Bravo mech
        - Delta Company mech
        - Scout platoon
        - Team Yankee antitank
        - Team Bravo antitank
        - Delta Company antitank
      without: Y23 Y34
      dummies: 5
  works: {entrenchments: 4, ditches: 2, minefields: 1}
  leaders: {company: Y66 B66 D66, executive: Y55, platoon: S01 Y11 Y21 Y31 B11 B21 D11 D21}
  morale: {hesitation: 16, break: 31}
  artillery: {batteries: 2, limit: 20, salvoes: {HE: 15, ICMDP: 8, FASCAM: 4}}

soviet:
  set_up: within 10 of east edge
  waves: 2
  forces:
    tanks: {formations: [Tank battalion]}
  leaders: {battalion: 001, company: 101 201 301}
  morale: {hesitation: 5, break: 9}
  artillery: {batteries: 3, limit: 8, salvoes: {HE: 8, smoke: 6}}

victory:
  early: true
  goals:
    - clear: within 1 of Langen
    - {exit: west edge, units: 5}

variants:
  full_regiment:
    title: Langen Gap, with three waves of tanks and infantry
    soviet:
      waves: 3
      forces:
        infantry: {formations: [BMP company]}
      leaders: {company: 101 201 301 501}
      morale: {hesitation: 6, break: 12}
