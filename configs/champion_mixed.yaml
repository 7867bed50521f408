# The last leg of `champion:1`: `greedy` joins its opponents, since a headlong rush is unlike `doctrine`.
format: ty-env recipe
version: 1
seed: 2
start_from: runs/champion_wide
steps: 3600000
scenarios:
  to_the_rescue: 3
  all: 1
  generated.small.400-459: 3
  generated.medium.400-449: 3
  generated.large.400-429: 3
rollouts:
  games: 120
  length: 256
  rows: 10
  keep: {activate: 0.3, facing: 0.3, firer: 0.5, place_facing: 0.3}
credit: {discount: 0.995, trace: 0.7, trace_per_decision: 0.997, margin: 0.4}
stages:
  - kind: ppo
    opponents: {doctrine: 1, greedy: 1}
    learning_rate: [0.0006, 0.0005, 0.00003]
    entropy: [0.001, 0]
    pull: 0
trials: {opponents: [doctrine, greedy], games: 100}
report: {games: 0}
