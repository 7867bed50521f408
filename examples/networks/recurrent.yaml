# Trains recurrent.py for both sides of "To the Rescue".
format: ty-env recipe
version: 1
scenarios: to_the_rescue
steps: 300000
network: {class: "recurrent.py:Net", backprop: 8}
rollouts: {games: 128, length: 64}
stages:
  - {kind: clone, teacher: doctrine, share: 1, minibatch: 256, learning_rate: [0.004, 0.002]}
  - {kind: ppo, opponents: greedy, share: 4, minibatch: 512, learning_rate: [0.002, 0.0003], pull: 0}
trials: {games: 0}
metrics: {games: 0}
report: {opponents: greedy, games: 400}
