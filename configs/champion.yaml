format: ty-env recipe
version: 1
scenarios: {all: 1, generated.small.0-31: 1.5, generated.medium.0-23: 1, generated.large.0-15: 0.5}
steps: 700000
rollouts: {games: 128, length: 256, rows: 10}
stages:
  - {kind: clone, teacher: doctrine, minibatch: 1024, learning_rate: [0.004, 0.001], teacher_plays: [0.8, 0]}
trials: {opponents: doctrine, games: 30}
report: {opponents: doctrine}
