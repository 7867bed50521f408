format: ty-env pack
version: 1
title: Fire Team
about: British forces, towing, reactive armour, tandem warheads, hit location and mine clearing.
credit: Adapted from a British expansion for the game Fire Team.
options:
  # Direct fire and armour
  antipersonnel_guns: true
  law_depletion: true
  setup_time: true
  lobbers: true
  armour_tech: true
  gun_missiles: true
  hit_location: true
  passenger_survival: true
  range_penetration: true
  # Light and weather
  thermal_sights: fire_team
  thermal_smoke: shifted
  direct_smoke: true
  # Troops and transport
  towing: true
  soft_targets: true
  british_drill: true
  # Air
  air_defence: added
  # Artillery and engineering
  mine_warfare: true
  mine_spotting: true
  mine_damage: true
  mine_clearing: d10
