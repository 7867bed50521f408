"""Optional rules for light, weather and the ground.

- Options, gear, state, actions and events: `records`.
- Rules: `conditions` (what other topics may ask), `vision`, `shapes`, `light`, `flares`, `smoke`,
  `devices` (the decisions to use them) and `weather`.
- Features, and how `doctrine` uses the rules: `features`.
- Scenario keys: `ty_env/content/packs/night.py`.
- Data: gear in `ty_env/data/packs/units/night.yaml`; the presets are `ty_env/data/packs/*.yaml`.
- Pictures, shared by all topics: `ty_env/render/layers/pack_markers.py` and `ty_env/render/pack_states.py`.
- Docs: `docs/packs/night.md`. Tests: `tests/packs/night/`.
"""
