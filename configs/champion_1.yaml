# The first leg of `champion:1`. Train it with --out runs/champion, where champion_wide.yaml looks for it.
format: ty-env recipe
version: 1
seed: 0
steps: 25000000
scenarios:
  all: 1
  generated.small.0-63: 1.25
  generated.medium.0-39: 0.75
  generated.large.0-23: 0.5
rollouts:
  games: 126
  length: 256
  rows: 10
  overlap: true
  # These are two decisions in five, and seldom decide a game.
  keep: {activate: 0.3, facing: 0.3, firer: 0.5, place_facing: 0.3}
credit: {discount: 0.995, trace: 0.7, trace_per_decision: 0.997, margin: 0.4}
stages:
  - kind: clone
    share: 1
    teacher: doctrine
    teacher_plays: [0.8, 0]
    learning_rate: [0.004, 0.001]
    minibatch: 1024
  - kind: ppo
    share: 24
    opponents: doctrine
    learning_rate: [0.0015, 0.0015, 0.001, 0.0005]
    entropy: [0.002, 0.001]
    pull: [0.005, 0, 0, 0, 0, 0]
  - kind: league
    share: 8
    opponents: {doctrine: 6, "doctrine:bold": 0.5, "doctrine:cautious": 0.5, self: 1}
    past_selves: 1
    past_weight: 0.5
    credit: {discount: 0.995, trace: 0.75, trace_per_decision: 0.997, margin: 0.25}
    learning_rate: [0.0005, 0.00003]
    entropy: [0.001, 0]
    pull: 0
trials: {opponents: doctrine, games: 60}
report: {opponents: doctrine, games: 100}
