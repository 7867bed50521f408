# Trains the first champion further, mostly against itself. This made the panel's `self_play:1`.
format: ty-env recipe
version: 1
seed: 11
start_from: "champion:1"
steps: 14000000
scenarios:
  all: 1
  generated.small.0-99: 2
  generated.medium.0-59: 1
rollouts:
  games: 120
  length: 256
  rows: 10
  keep: {activate: 0.3, facing: 0.3, firer: 0.5, place_facing: 0.3}
credit: {discount: 0.995, trace: 0.7, trace_per_decision: 0.997, margin: 0.3}
stages:
  - kind: league
    opponents: {self: 6, doctrine: 2, greedy: 1}
    past_selves: 3
    past_weight: 2
    learning_rate: [0.0012, 0.0008]
    entropy: [0.01, 0.006]
    pull: 0
trials: {games: 0}
report: {games: 0}
