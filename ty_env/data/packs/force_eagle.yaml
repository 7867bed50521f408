format: ty-env pack
version: 1
title: Force Eagle's War
about: Battalion battles by the clock, with airborne drops, air points, artillery parks and graded victory.
credit: Adapted from the rulebook of Force Eagle's War, in the Tactical Combat Series.
options:
  # Direct fire and armour
  antipersonnel_guns: true
  armour_tech: true
  blind_fire: true
  helicopter_loads: true
  # Light and weather
  clock: true
  weather: hourly
  illumination: true
  thermal_sights: force_eagle
  # Troops and transport
  towing: true
  airlift: true
  soft_targets: true
  hooah: true
  border_police: true
  # Air
  air_defence: replaces
  air_points: true
  airborne: true
  station_time: true
  # Artillery and engineering
  wadis_cliffs: true
  artillery_park: true
  onmap_mortars: true
  chemical_release: true
  improved_positions: true
  mine_warfare: true
  mine_lanes: true
  # Operations
  timetable: true
  holding_boxes: true
  order_delay: true
  force_orders: true
  free_setup: true
  victory_points: true
