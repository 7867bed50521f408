"""Optional rules for arrivals, holding boxes and terms of victory.

- Options, gear, state, actions and events: `records`.
- Rules: `forces`, `arrivals`, `boxes`, `deployment`, `transfer`, and for victory `measures` and `verdict`.
- Features, and how `doctrine` uses the rules: `intents` and `doctrine`, and beside each decision's rule.
- Scenario keys: `ty_env/content/packs/operations.py`.
- Data: the scenarios in `ty_env/data/packs/force_eagle/`; the presets are `ty_env/data/packs/*.yaml`.
- Pictures, shared by all topics: `ty_env/render/layers/pack_markers.py` and `ty_env/render/pack_states.py`.
- Docs: `docs/packs/operations.md`. Tests: `tests/packs/operations/`.
"""
