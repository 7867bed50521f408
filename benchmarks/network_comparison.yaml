# The transformer example's half of the comparison in docs/networks.md. For the built-in network's half,
# `python benchmarks/networks.py compare` leaves out `network`. Both use SOAP.
format: ty-env recipe
version: 1
scenarios: to_the_rescue
steps: 80000
network: {class: "../examples/networks/transformer.py:Net", optimiser: soap}
rollouts: {games: 64, length: 32}
stages:
  - {kind: clone, teacher: greedy, share: 1, minibatch: 256, learning_rate: [0.004, 0.002]}
  - {kind: ppo, opponents: greedy, share: 8, minibatch: 512, learning_rate: [0.004, 0.0005], pull: 0}
trials: {games: 0}
metrics: {opponents: greedy, games: 60, points: 4}
report: {games: 0}
