"""Optional rules for troops, their transport and their morale.

- Options, gear, state, actions and events: `records`.
- Rules: `carrying`, `riders`, `mounted_fire`, `weapon_teams`, `battle_speed`, `defilade`, `panic`,
  `quality` and `unit_ids`.
- Features, and how `doctrine` uses the rules: `features`.
- Scenario keys: `ty_env/content/packs/troops.py`.
- Data: gear in `ty_env/data/packs/units/troops.yaml`; the presets are `ty_env/data/packs/*.yaml`.
- Pictures, shared by all topics: `ty_env/render/layers/pack_markers.py` and `ty_env/render/pack_states.py`.
- Docs: `docs/packs/troops.md`. Tests: `tests/packs/troops/`.
"""
