# The solitaire campaign (FEW-35), as the source gives it. The names of the teams are ours.
teams:
  tank_heavy_1: [A HQ, 1/A, 2/A, C HQ, 3/C]
  tank_heavy_2: [A HQ, 1/A, 2/A, 3/A, 3/C]
  mech_heavy_1: [1/A, C HQ, 1/C, 2/C]
  mech_heavy_2: [1/A, C HQ, 1/C, 2/C, 3/C]
  balanced: [1/A, 2/A, 1/C, 2/C]

# These go with every team.
support:
  ITV: {formations: [1/E]}
  Scout: {formations: [Scout]}
  Mortar: {formations: [Mortar]}
  AH-64: {formations: [AH-64], without: AH4-AH6}
  ADA: {formations: [ADA], without: AD3 AD5}

# Ours: a unit of one of these types must go on each mission.
needed: [M1A1, M2]

# The fewest missions won or drawn for each grade.
grades: {major_victory: 6, minor_victory: 4, minor_loss: 2, major_loss: 0}
