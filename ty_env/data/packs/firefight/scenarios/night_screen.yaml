# This scenario is ours, with the source's reconnaissance platoons. It shows night devices, flares, starshells,
# dismounted weapons and panic.
format: ty-env scenario
version: 1
title: Night Screen
goal: By night, the Soviets must take four vehicles off the west edge within 10 turns.
packs: [firefight]
map: map 3
turns: 10
attacker: soviet
night: true

us:
  set_up: 5 or more from west edge and 9 or more from east edge
  forces:
    cavalry:
      formations: [Cavalry platoon]
      units: {M60A3: C66}
      dummies: 2
  leaders: {company: C66}
  park: {4.2in: {shift: -1, light: 4, salvoes: {he: 4, illumination: 4}}}

soviet:
  forces:
    reconnaissance:
      formations: [Soviet reconnaissance platoon]
      enter: east edge
    advance guard:
      formations: [Soviet motor rifle platoon]
      units: {T-62: 101 111-113 121-123}
      enter: east edge
  leaders: {company: 101}
  park: {122mm: {light: 3, salvoes: {he: 6, illumination: 3}}}

victory:
  early: true
  goals:
    - {exit: west edge, units: 4, vehicles_only: true}

variants:
  moonlit:
    title: Night Screen, by moonlight
    options: {moonlight: true}
