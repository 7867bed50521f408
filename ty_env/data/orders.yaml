# How a `Commander` carries out each order. docs/platoons.md explains this file.
format: ty-env orders
version: 1
# Each value is for the attacker, then the defender. engine/players/platoons/conduct.py says what it means.
conduct:
  drive: [3.0, 3.0]
  light_drive: [1.0, 1.0]
  leader_drive: [1.0, 1.0]
  radius: [1.0, 1.0]
  direct: [0.0, 0.0]
  stay: [0.3, 0.3]
  halt: [10.0, 10.0]
  contest: [0.0, 0.0]
  cohesion: [0.4, 0.4]
  outrun: [4.0, 4.0]
  escort: [0.3, 0.3]
  leaders_last: [0.0, 0.0]
  transport: [1.0, 1.0]
  close: [4.0, 4.0]
  separation: [0.5, 0.5]
  unseen: [0.2, 0.2]
  counterfire: [0.3, 0.3]
  closing: [0.3, 0.3]
  own_double_turn: [1.0, 1.0]
  enemy_double_turn: [0.3, 0.3]
  leader_caution: [0.0, 0.0]
  shield: [0.0, 0.0]
  numbers: [0.1, 0.1]
  covering_fire: [1.0, 1.0]
  overkill: [0.7, 0.7]
  leader_emphasis: [0.0, 0.0]
  goal_emphasis: [0.0, 0.0]
  blocked: [1.0, 1.0]
  flush: [0.0, 0.0]
  route_threat: [2.0, 2.0]
  route_open: [0.6, 0.6]
  focus: [1.5, 1.5]
  elsewhere: [0.0, 0.0]
  blind_fire: [0.035, 0.035]
  screen: [100.0, 100.0]
# An order multiplies the values that it names, here or in doctrine.yaml.
orders:
  advance: &under_orders
    # The order takes the place of the scenario's goals, and counts for more than a unit's own safety.
    advance: [0, 0]
    advance_late: [0, 0]
    exit_advance: [0, 0]
    hurry: [0, 0]
    hold: [0, 0]
    hold_late: [0, 0]
    keep: [0, 0]
    block: [0, 0]
    hunt: [0, 0]
    alone: [0, 0]
    standoff: [0, 0]
    leader: [0.1, 0.1]
    threat: [1.0, 0.35]
    pressure: [1.0, 0.35]
    evasion: [0.2, 0.2]
    shot: [0.15, 0.3]
    separation: [0, 0]
  assault:
    <<: *under_orders
    threat: [0.5, 0.2]
    pressure: [0.3, 0.1]
    shot: [0.4, 0.8]
    stay: [0, 0]
    unseen: [0, 0]
  hold:
    <<: *under_orders
    radius: [2, 2]
    stay: [100, 100]
  overwatch:
    <<: *under_orders
    stay: [100, 100]
  withdraw:
    <<: *under_orders
    threat: [2.0, 0.7]
    shot: [0, 0]
    opportunity: [0, 0]
    watch: [0, 0]
    separation: [1, 1]
    unseen: [5, 5]
    cohesion: [0.3, 0.3]
    outrun: [0, 0]
