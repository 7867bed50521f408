# PPO from scratch on two cores: one plays while the other updates.
format: ty-env recipe
version: 1
scenarios: first_blood
minutes: 5
rollouts: {overlap: true}
stages:
  - {kind: ppo, opponents: greedy, pull: 0}
report: {opponents: [greedy, doctrine]}
