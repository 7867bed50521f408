format: ty-env pack
version: 1
title: House rules
about: Dice pools for the combat table, a roll to hit, reconnaissance, and a unit sheet of its own.
credit: Adapted from a fan's house-rule sheet for Team Yankee.
options:
  unit_roster: house
  # Direct fire and armour
  dice_pool: true
  to_hit_roll: true
  range_bands: true
  # Light and weather
  recce_spotting: true
  # Air
  strafe_vehicles: true
  # Artillery and engineering
  artillery_timing: true
  artillery_dice: true
