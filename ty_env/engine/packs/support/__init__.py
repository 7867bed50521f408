"""Optional rules for artillery and engineering.

- Options, gear, state, actions and events: `records`.
- Rules: `park` (calibres), `missions`, `house` (the house rules' artillery), `mines`, `fieldworks`,
  `trenches` and `barriers` (wadis and cliffs).
- Features, and how `doctrine` uses the rules: beside each decision's rule.
- Scenario keys: `ty_env/content/packs/support.py`.
- Data: gear in `ty_env/data/packs/units/support.yaml`; the presets are `ty_env/data/packs/*.yaml`.
- Pictures, shared by all topics: `ty_env/render/layers/pack_markers.py` and `ty_env/render/pack_states.py`.
- Docs: `docs/packs/support.md`. Tests: `tests/packs/support/`.
"""
