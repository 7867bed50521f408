# Trains convolutional.py for both sides of "To the Rescue".
format: ty-env recipe
version: 1
scenarios: to_the_rescue
seed: 1
steps: 300000
network: {class: "convolutional.py:Net", optimiser: soap}
rollouts: {games: 128, length: 64}
stages:
  - {kind: clone, teacher: doctrine, share: 1, minibatch: 256, learning_rate: [0.004, 0.001]}
  - {kind: ppo, opponents: greedy, share: 3, minibatch: 1024, learning_rate: [0.003, 0.0003]}
trials: {games: 0}
metrics: {games: 0}
report: {opponents: greedy, games: 400}
