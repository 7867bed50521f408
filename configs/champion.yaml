# Makes `champion` from `champion:1`. Ctrl-C stops it, and --resume goes on. To train longer, pass --steps.
# It never meets planner:flanking, planner:mobile, self_play:1, exploiter:1 or a test battle.
format: ty-env recipe
version: 1
seed: 0
start_from: "champion:1"
network: {width: 96}
steps: 77000000
# Mostly the eight, since a battle is learned only from many games of it. Langen Gap's games are very long.
scenarios:
  to_the_rescue: 1
  objective_log: 1
  langen_gap: 0.6
  first_blood: 1.5
  warthogs: 1.2
  hill_214: 1.5
  surprise: 1.3
  race_to_the_bridge: 1.4
  generated.small.2000-2199: 1.3
  generated.medium.2000-2119: 1.2
  generated.large.2000-2029: 0.5
  objective_log+fog=double_blind: 0.2
  first_blood+fog=double_blind: 0.2
  to_the_rescue+house: 0.2
  objective_log+house: 0.2
  first_blood+house: 0.3
  race_to_the_bridge+house: 0.3
  objective_log+firefight: 0.2
  first_blood+firefight: 0.2
  objective_log+fire_team: 0.2
  race_to_the_bridge+fire_team: 0.2
rollouts:
  games: 138
  length: 256
  rows: 10
  overlap: true
  # These are two decisions in five, and seldom decide a game.
  keep: {activate: 0.3, facing: 0.3, firer: 0.5, place_facing: 0.3}
credit: {discount: 0.995, trace: 0.7, trace_per_decision: 0.995, margin: 0.35}
# A share is about a million decisions.
stages:
  # champion:1 leaves the packs' choices to `doctrine`, so this stage teaches them.
  - kind: clone
    share: 0.6
    scenarios: &many_battles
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
    teacher: "champion:1"
    teacher_plays: [1, 0.5]
    learning_rate: 0.0005
  - kind: league
    share: 9
    scenarios: *many_battles
    opponents: &early
      {self: 5, doctrine: 3, greedy: 1, "planner:frontal": 1, "planner:ambush": 1, "champion:1": 1.5}
    past_weight: 0.5
    learning_rate: [0.001, 0.0008]
    entropy: [0.006, 0.004]
    pull: 0.01
    average: 2000000
  - {kind: exploit, share: 0.75, scenarios: *many_battles, learning_rate: [0.001, 0.0002], pull: 0}
  - kind: league
    share: 6.7
    scenarios: *many_battles
    opponents: *early
    past_weight: 1.5
    learning_rate: [0.0008, 0.0005, 0.0001]
    entropy: [0.004, 0.002]
    pull: 0.01
    average: 2000000
  # This stage plays only the base rules.
  - kind: league
    share: 27.5
    scenarios:
      to_the_rescue: 1
      objective_log: 1
      langen_gap: 0.6
      first_blood: 1.5
      warthogs: 1.2
      hill_214: 1.5
      surprise: 1.3
      race_to_the_bridge: 1.4
      generated.small.1400-1599: 1.3
      generated.medium.1400-1519: 1.2
      generated.large.1400-1429: 0.5
    opponents:
      {self: 6, doctrine: 2.5, greedy: 1.5, "planner:frontal": 1, "planner:ambush": 1, "champion:1": 1.5}
    past_weight: 1
    minibatch: 4096
    learning_rate: [0.0011, 0.0008]
    entropy: 0.003
    pull: 0.005
    average: 2000000
  # Self-play teaches little in a lopsided scenario, so the last leagues have more of the other opponents.
  - kind: league
    share: 16
    opponents: &late
      self: 3
      doctrine: 3
      "doctrine:bold": 0.4
      "doctrine:cautious": 0.4
      greedy: 1.5
      "planner:frontal": 1.5
      "planner:ambush": 1.5
      "champion:1": 2
    past_weight: 1
    minibatch: 4096
    learning_rate: [0.0007, 0.0004]
    entropy: 0.002
    pull: 0
    average: 2000000
  - {kind: exploit, share: 1.5, scenarios: all, learning_rate: [0.001, 0.0003], pull: 0}
  - kind: league
    share: 15
    opponents: *late
    past_weight: 2
    minibatch: 4096
    learning_rate: [0.0004, 0.00005]
    entropy: [0.002, 0.001]
    pull: 0
    average: 2000000
# An opponent could learn a fixed set-up or fire plan.
draw: [setup, artillery]
checkpoint_seconds: 120
trials: {games: 0}
metrics: {games: 0}
report: {games: 0}
