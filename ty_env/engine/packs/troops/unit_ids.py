"""What a counter's ID says about its place in a formation."""

from ty_env.engine.jit import rule

WEAPON_TEAM = ord("W")


@rule
def weapon_team_of(label: int) -> int:
    """FF-35: a vehicle's ID and a W, or 0 if there is no room for that."""
    for place in range(8):
        if label >> 8 * place == 0:
            return label | WEAPON_TEAM << 8 * place
    return 0
