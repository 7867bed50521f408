format: ty-env scenario
version: 1
title: A bought battle
map: map 1
attacker: soviet
size: small
soviet:
  edge: west
  purchase: force_v1.yaml
us:
  edge: east
  purchase:
    mission: hold
    buy: {M1 platoon: 1, Infantry platoon: 1}
    works: {entrenchments: 1}
