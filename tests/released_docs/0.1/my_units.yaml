format: ty-env units
version: 1
types:
  M1: {gun: 12, defense: 11}
  Kürassier: {like: AMX-10RC, gun: 7, traits: [tank]}
