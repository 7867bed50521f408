format: ty-env scenario
version: 1
title: First Blood
goal: >-
  Within 10 turns the Soviets must take two vehicles off the west edge for each M1 that survives. A BMP-1
  counts only with a passenger.
map: map 1
turns: 10
attacker: soviet
special_rules: false

us:
  set_up: Saale west bank or Eschbach
  forces:
    team yankee:
      formations: [Team Yankee tanks, Team Yankee mech, Team Yankee antitank]
      units: {M3: S02 S03, FISTV: YFS}
      dummies: 4
  works: {entrenchments: 3}
  leaders: {company: Y66, executive: Y55, platoon: Y11 Y21 Y31}
  morale: {hesitation: 7, break: 13}
  artillery: {batteries: 1, limit: 12, salvoes: {HE: 10, ICMDP: 10}}

soviet:
  forces:
    observer:
      units: {ACRV: 901}
      set_up: within 5 of east edge
    tanks:
      formations: [1st tank company]
      enter: east edge
      must_enter: true
    infantry:
      formations: [BMP company]
      enter: east edge
      must_enter: true
    support:
      units: {BTR: 411, Soviet infantry: 002, ZSU-23-4: 801, MTU: 802, T-72-PT: 803}
      enter: east edge
      must_enter: true
  leaders: {battalion: 002, company: 101 501}
  morale: {hesitation: 4, break: 8}
  artillery: {batteries: 3, limit: 20, salvoes: {HE: 12, smoke: 6, chemical: 5}}

victory:
  early: true
  goals:
    - {exit: west edge, ratio: 2, for_each: M1, vehicles_only: true, loaded_only: [BMP-1]}

variants:
  air_support:
    title: First Blood, with two SU-25s
    soviet:
      forces:
        aircraft: {units: {SU-25: SU1 SU2}}
  tank_battalion:
    title: First Blood, with a whole tank battalion
    soviet:
      forces:
        tanks: {formations: [Tank battalion]}
      leaders: {battalion: 001 002, company: 101 201 301 501}
      morale: {hesitation: 8, break: 16}
