format: ty-env recipe
version: 1
scenarios: {first_blood: 2, generated.small.0-31: 1}
minutes: 20
stages:
  - {kind: clone, teacher: doctrine}
  - {kind: ppo, opponents: doctrine, share: 6}
  - {kind: league, opponents: [doctrine, self], share: 3}
trials: {opponents: doctrine}
report: {opponents: [greedy, doctrine]}
