# This scenario is ours. It shows British troops, reactive armour against tandem warheads, gun missiles, a towed
# Rapier and hidden mines.
format: ty-env scenario
version: 1
title: Rhine Army
goal: The Soviets must take eight vehicles across the Lauter and off the west edge within 10 turns.
packs: [fire_team]
map: map 2
turns: 10
attacker: soviet

us:
  set_up: 3 or more from west edge and 9 or more from east edge
  forces:
    combat team:
      formations: [British mechanised platoon, British support section, Rapier detachment]
      units: {Challenger: B66 B11-B13, MILAN 2T: BM1}
  works: {entrenchments: 3}
  mines: {hidden: 3, dummies: 2}
  leaders: {company: B66, platoon: B11}

soviet:
  forces:
    tanks:
      formations: [T-72A platoon, T-72A platoon]
      units: {T-80U: 101 111-113}
      enter: east edge
    infantry:
      formations: [Soviet motor rifle platoon, Soviet weapons platoon]
      units: {BMP-2: 501, Soviet engineers: 501}
      enter: east edge
    helicopter: {units: {Mi-24: MI1}}
  leaders: {company: 101 501}
  artillery: {batteries: 2, salvoes: {HE: 10, smoke: 4}}

victory:
  early: true
  goals:
    - {exit: west edge, units: 8, vehicles_only: true}
