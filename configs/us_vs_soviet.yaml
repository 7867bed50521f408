# Two learners on "To the Rescue": a US network and a Soviet one, each the other's opponent.
format: ty-env recipe
version: 1
scenarios: to_the_rescue
sides:
  us: {network: {width: 64}}
  soviet: {network: {width: 64}}
steps: 800000
temperature: 1
rollouts: {games: 256, length: 48}
stages:
  - {kind: clone, teacher: doctrine, opponents: {doctrine: 3}, share: 1, minibatch: 512, learning_rate: [0.004, 0.001]}
  - kind: league
    share: 11
    opponents: {self: 2, greedy: 2, doctrine: 2}
    past_selves: 2
    minibatch: 1024
    learning_rate: [0.003, 0.0002]
    entropy: [0.005, 0]
trials: {opponents: [greedy, doctrine], games: 40}
report: {opponents: [greedy, doctrine], games: 400}
