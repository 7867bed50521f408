format: ty-env recipe
version: 1
scenarios: {first_blood: 2, generated.small.0-3: 1}
packs: []
options: {fog: double_blind}
allow_test_battles: false
side: both
delegate: [facing]
seed: 7
minutes: 1.5
network: {width: 32, attention: true, per_side: true, shaping: 0.5}
device: cpu
threads: 1
rollouts: {games: 64, length: 128, rows: 10, workers: 2, overlap: true}
credit: {discount: 0.98, trace: 0.8, trace_per_decision: 0.99, margin: 0.2}
stages:
  - kind: clone
    teacher: greedy
    teacher_plays: [1, 0]
    minibatch: 512
    epochs: 2
  - kind: ppo
    share: 3
    opponents: {doctrine: 2, greedy: 1}
    learning_rate: [0.002, 0.0002]
    clip: 0.2
    entropy: 0.005
    pull: [0.02, 0]
  - kind: league
    opponents: [doctrine, self]
    past_selves: 2
    past_weight: 0.5
temperature: 0.5
checkpoint_seconds: 60
trials: {opponents: doctrine, games: 100}
report: {opponents: [greedy, doctrine], games: 200}
