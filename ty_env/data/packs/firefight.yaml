format: ty-env pack
version: 1
title: Firefight
about: Night devices, flares, weather, riders, defilade, ammunition, panic, fire teams and engineers.
credit: Adapted from Alan Arvold's additions to SPI's Firefight.
options:
  # Direct fire and armour
  fixed_gun: true
  fire_on_move: true
  roof_mg: true
  flak_ground_fire: true
  ammunition: true
  antipersonnel_rounds: true
  antipersonnel_guns: true
  # Light and weather
  night_vision: true
  illumination: true
  flares: true
  thermal_sights: firefight
  direct_smoke: true
  # Troops and transport
  battle_speed: true
  mounted_fire: true
  tank_riders: true
  defilade: true
  panic: true
  fire_teams: true
  dismount_weapons: true
  soft_targets: true
  # Artillery and engineering
  artillery_park: true
  shell_drift: true
  mine_clearing: timed
