# The champion, trained further on one scenario. It stays the run's agent unless the trial shows a gain.
format: ty-env recipe
version: 1
scenarios: first_blood
start_from: champion
minutes: 10
stages:
  - {kind: ppo, opponents: [doctrine, champion], learning_rate: [0.001, 0.0001]}
trials: {games: 400}
report: {games: 400}
