"""Optional rules for aircraft, air defence and parachute drops.

- Options, gear, state, actions and events: `records`.
- Rules: `flak` (air defence), `points` and `raids` (air points), `passes`, `sticks` and `drops` (parachutes),
  and `station_time`.
- Features, and how `doctrine` uses the rules: `features`.
- Scenario keys: `ty_env/content/packs/air.py`.
- Data: gear in `ty_env/data/packs/units/air.yaml`; the presets are `ty_env/data/packs/*.yaml`.
- Pictures, shared by all topics: `ty_env/render/layers/pack_markers.py` and `ty_env/render/pack_states.py`.
- Docs: `docs/packs/air.md`. Tests: `tests/packs/air/`.
"""
