# Trains convolutional.py for both sides of "To the Rescue".
format: ty-env recipe
version: 1
scenarios: to_the_rescue
steps: 700000
network: {class: "convolutional.py:Net", optimiser: soap}
rollouts: {games: 128, length: 32}
stages:
  - {kind: clone, teacher: greedy, share: 1, minibatch: 256, learning_rate: [0.004, 0.002]}
  - {kind: ppo, opponents: greedy, share: 8, minibatch: 512, learning_rate: [0.004, 0.0005], pull: 0}
trials: {games: 0}
metrics: {games: 0}
report: {opponents: greedy, games: 400}
