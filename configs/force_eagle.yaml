# The champion, which has never met this pack, learns a teaching scenario of Force Eagle's War.
format: ty-env recipe
version: 1
scenarios: force_eagle.t1
start_from: champion
steps: 600000
rollouts: {games: 64, length: 256}
stages:
  - {kind: ppo, opponents: doctrine, learning_rate: [0.001, 0.0002], pull: 0}
trials: {opponents: doctrine, games: 400}
report: {opponents: doctrine, games: 0}
