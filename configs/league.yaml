# Makes `league:1` from `champion:1`. Ctrl-C stops it, and --resume goes on. To train longer, pass --steps.
# It never meets planner:flanking, planner:mobile, self_play:1, exploiter:1 or a test battle.
format: ty-env recipe
version: 1
seed: 0
start_from: "champion:1"
network: {width: 96}
steps: 17000000
scenarios:
  all: 2
  generated.small.1000-1349: 7
  generated.medium.1000-1199: 5
  generated.large.1000-1059: 2
  objective_log+fog=double_blind: 0.5
  first_blood+fog=double_blind: 0.5
  to_the_rescue+house: 0.5
  objective_log+house: 0.5
  first_blood+house: 0.5
  race_to_the_bridge+house: 0.5
  objective_log+firefight: 0.5
  first_blood+firefight: 0.25
  objective_log+fire_team: 0.5
  race_to_the_bridge+fire_team: 0.25
rollouts:
  games: 138
  length: 256
  rows: 10
  overlap: true
  # These are two decisions in five, and seldom decide a game.
  keep: {activate: 0.3, facing: 0.3, firer: 0.5, place_facing: 0.3}
credit: {discount: 0.995, trace: 0.7, trace_per_decision: 0.995, margin: 0.35}
stages:
  # champion:1 leaves the packs' choices to `doctrine`, so this stage teaches them.
  - kind: clone
    share: 0.6
    teacher: "champion:1"
    teacher_plays: [1, 0.5]
    learning_rate: 0.0005
  - kind: league
    share: 24
    opponents: &opponents
      {self: 5, doctrine: 3, greedy: 1, "planner:frontal": 1, "planner:ambush": 1, "champion:1": 1.5}
    past_weight: 0.5
    learning_rate: [0.001, 0.0008]
    entropy: [0.006, 0.004]
    pull: 0.01
    average: 2000000
  - kind: exploit
    share: 2
    learning_rate: [0.001, 0.0002]
    pull: 0
  - kind: league
    share: 18
    opponents: *opponents
    past_weight: 1.5
    learning_rate: [0.0008, 0.0005, 0.0001]
    entropy: [0.004, 0.002]
    pull: 0.01
    average: 2000000
# An opponent could learn a fixed set-up or fire plan.
draw: [setup, artillery]
checkpoint_seconds: 120
trials: {games: 0}
metrics: {games: 0}
report: {games: 0}
