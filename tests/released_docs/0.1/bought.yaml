map: map 2
attacker: soviet
size: small
soviet:
  purchase: red.yaml
us:
  purchase:
    mission: hold
    buy: {M1 platoon: 1, Infantry platoon: 1}
