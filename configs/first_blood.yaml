# PPO from scratch on two cores, with games played during the updates.
format: ty-env recipe
version: 1
scenarios: first_blood
minutes: 5
rollouts: {workers: 2, overlap: true, keep: {activate: 0.3, facing: 0.3}}
stages:
  - {kind: ppo, opponents: greedy, pull: 0}
report: {opponents: [greedy, doctrine]}
