"""Where optional rules join the base game.

An `on_...` hook tells of something that happens. The others pass their last argument through each extension:
`adjust_...` changes a value of the base game, and `replace_...` and `resolve_...` take the place of its rule.
"""
