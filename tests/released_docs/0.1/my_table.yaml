format: ty-env combat table
version: 1
rows:
  3: . P P DP X X X X X
