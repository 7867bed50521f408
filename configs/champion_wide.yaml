# The second leg of `champion:1`: mostly generated battles, so that it plays maps it has never met.
format: ty-env recipe
version: 1
seed: 1
start_from: runs/champion
steps: 30000000
scenarios:
  all: 1
  generated.small.0-349: 7
  generated.medium.0-249: 7
  generated.large.0-149: 6
rollouts:
  games: 140
  length: 256
  rows: 10
  keep: {activate: 0.3, facing: 0.3, firer: 0.5, place_facing: 0.3}
credit: {discount: 0.995, trace: 0.7, trace_per_decision: 0.997, margin: 0.4}
stages:
  - kind: ppo
    opponents: {doctrine: 12, "doctrine:bold": 0.5, "doctrine:cautious": 0.5}
    learning_rate: [0.001, 0.0012, 0.0008, 0.0004, 0.00003]
    entropy: [0.002, 0.001, 0]
    pull: 0
# Enough games to tell a gain of two points from chance.
trials: {opponents: doctrine, games: 600}
report: {opponents: doctrine, games: 100}
