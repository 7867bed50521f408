house: {dice_pool: true, to_hit_roll: true, range_bands: true}
firefight:
  fixed_gun: true
  fire_on_move: true
  roof_mg: true
  flak_ground_fire: true
  ammunition: true
  antipersonnel_rounds: true
  antipersonnel_guns: true
fire_team:
  antipersonnel_guns: true
  law_depletion: true
  setup_time: true
  lobbers: true
  armour_tech: true
  gun_missiles: true
  hit_location: true
  passenger_survival: true
  range_penetration: true
force_eagle: {antipersonnel_guns: true, armour_tech: true, blind_fire: true, helicopter_loads: true}
