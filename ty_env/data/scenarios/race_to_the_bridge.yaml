format: ty-env scenario
version: 1
title: Race to the Bridge
goal: Within 10 turns the US must hold the Saale bridge, before the Soviet engineer blows it.
map: [[map 2, map 1]]
turns: 10
attacker: us

us:
  forces:
    team yankee:
      formations: [Team Yankee tanks, Team Bravo tanks, Scout platoon, Team Yankee mech]
      units: {FISTV: YFS} # RUL-63
      enter: west edge
      must_enter: true
  leaders: {company: Y66, executive: Y55, platoon: Y11 Y21 Y31 B11 S01}
  morale: {hesitation: 9, break: 17}
  artillery: {batteries: 2, limit: 12, salvoes: {HE: 6, ICMDP: 6, smoke: 6, FASCAM: 3, Copperhead: 2}}

soviet:
  forces:
    bridge guard:
      units: {Soviet infantry: 401-413, T-72: 301-312}
      set_up: within 3 of Saale bridge
    stragglers:
      units:
        T-72: 201-222
        BMP-1: 501-513
        BTR: 421-423
        Soviet infantry: 501-513 421-423
        BRDM-AT: 804
        ZSU-23-4: 801
      set_up: anywhere
      random_groups: {size: 3, gap: 8, first: 2, first_in: map 1} # RUL-64
  leaders: {company: 201 301 401 501}

victory:
  early: true
  goals:
    - hold: Saale bridge
  demolition: {at: Saale bridge, by: 401}
