"""Optional rules for direct fire and armour.

- Options, gear, state, actions and events: `records`.
- Rules: `guns`, `pools` (dice pools), `armour`, `hits`, `warheads`, `wounds` (hull and turret damage),
  `ammunition`, `rounds` (canister and beehive) and `follow_up` (further shots).
- Features, and how `doctrine` uses the rules: `features`, and `worth` for threats and a move's best shot.
- Scenario keys: none.
- Data: gear in `ty_env/data/packs/units/gunnery.yaml`; the presets are `ty_env/data/packs/*.yaml`.
- Pictures, shared by all topics: `ty_env/render/layers/pack_markers.py` and `ty_env/render/pack_states.py`.
- Docs: `docs/packs/gunnery.md`. Tests: `tests/packs/gunnery/`.
"""
