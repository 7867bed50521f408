house: {artillery_timing: true, artillery_dice: true}
firefight: {artillery_park: true, shell_drift: true, mine_clearing: timed}
fire_team: {mine_warfare: true, mine_spotting: true, mine_damage: true, mine_clearing: d10}
force_eagle:
  wadis_cliffs: true
  artillery_park: true
  onmap_mortars: true
  chemical_release: true
  improved_positions: true
  mine_warfare: true
  mine_lanes: true
