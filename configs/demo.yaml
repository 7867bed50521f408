# What `make demo` trains: one network for both sides of "To the Rescue".
format: ty-env recipe
version: 1
scenarios: to_the_rescue
minutes: 1.5
rollouts: {games: 256, length: 64}
stages:
  - {kind: clone, teacher: doctrine, share: 1, minibatch: 512}
  - {kind: ppo, opponents: [greedy, doctrine], share: 6}
trials: {opponents: [greedy, doctrine], games: 500}
report: {opponents: [random, greedy, doctrine], games: 1000}
