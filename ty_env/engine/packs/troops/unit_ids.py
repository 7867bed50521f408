"""What a counter's ID says about its place in a formation."""

from ty_env.engine.jit import rule

ZERO, NINE = ord("0"), ord("9")
WEAPON_TEAM = ord("W")


@rule
def platoon_of(label: int) -> int:
    """The ID up to its last digit: Y21, Y24 and Y24M are all of platoon Y2."""
    platoon = 0
    for place in range(8):
        if ZERO <= label >> 8 * place & 0xFF <= NINE:
            platoon = label & (1 << 8 * place) - 1
    return platoon


@rule
def weapon_team_of(label: int) -> int:
    """FF-35: a vehicle's ID and a W, or 0 if there is no room for that."""
    for place in range(8):
        if label >> 8 * place == 0:
            return label | WEAPON_TEAM << 8 * place
    return 0
