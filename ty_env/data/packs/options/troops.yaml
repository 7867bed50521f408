firefight:
  battle_speed: true
  mounted_fire: true
  tank_riders: true
  defilade: true
  panic: true
  fire_teams: true
  dismount_weapons: true
  soft_targets: true
fire_team:
  towing: true
  soft_targets: true
  british_drill: true
force_eagle:
  towing: true
  airlift: true
  soft_targets: true
  hooah: true
  border_police: true
