# Results by die, in the columns 1-4, 1-3, 1-2, 1-1, 3-2, 2-1, 3-1, 4-1, 5-1. A dot is no effect.
# Row 2 stands one column to the right of the surviving transcript, which would miss at 5-1 and kill at 4-1.
format: ty-env combat table
version: 1
rows:
  1: DP DP X  X  X  X  X  X  X
  2: .  P  DP X  X  X  X  X  X
  3: .  .  P  DP DP X  X  X  X
  4: .  .  .  .  P  DP DP X  X
  5: .  .  .  .  .  .  P  DP X
  6: .  .  .  .  .  .  .  .  DP
origins: {1: printed, 2: printed, 3: reconstructed, 4: reconstructed, 5: reconstructed, 6: reconstructed}
