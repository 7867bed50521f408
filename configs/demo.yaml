# What `make demo` trains: one network for both sides of "To the Rescue".
format: ty-env recipe
version: 1
scenarios: to_the_rescue
steps: 1000000
rollouts: {games: 256, length: 64}
stages:
  - {kind: clone, teacher: doctrine, share: 1, minibatch: 512, learning_rate: [0.004, 0.001]}
  - {kind: ppo, opponents: {greedy: 2, doctrine: 1}, share: 6, learning_rate: [0.003, 0.0003]}
trials: {opponents: [greedy, doctrine], games: 300}
report: {opponents: [greedy, doctrine], games: 1000}
