format: ty-env scenario
version: 1
title: Kampf um Mühlheim
map:
  terrain: |
    . . w w . ~ . . . . . .
     . . w . . ~ . . w w . .
    . T T . . ~ . . . w . .
     . T . . . ~ . . . . . .
    . . . w . . ~ . . . w .
     . . w w . ~ . . . w w .
  roads: [west 0103 1203 east]
  towns: {Mühlheim: 0203}
  bridges: {Old bridge: 0603}
turns: 6
attacker: soviet
night: true
options: {limited_ammo: off}
unit_types:
  Leopard II: {gun_range: 12}
formations:
  Panzer platoon: {Leopard II: L11-L13}
zones:
  outskirts: within 1 of Mühlheim

us:
  set_up: outskirts or (woods and west half)
  forces:
    garrison:
      formations: [Panzer platoon]
      units: {Marder: G11, US infantry: G11 G12}
      dummies: 2
  works: {entrenchments: 1, minefields: 1}
  leaders: {company: L11, platoon: G11}
  morale: {hesitation: 3, break: 9}
  artillery: {batteries: 1, limit: 4, salvoes: {HE: 4, smoke: 2}}

soviet:
  forces:
    vanguard:
      units: {T-72: 001 101-113}
      set_up: within 2 of east edge
    column:
      units: {BMP-1: 511-513, Soviet infantry: 511-513}
      enter: 1202 to 1204
  leaders: {battalion: 001, company: 101}

victory:
  early: true
  goals:
    - clear: outskirts
    - {hold: Old bridge, units: 1}

variants:
  by_day:
    night: false
