"""The odds of one shot, without a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ty_env.content import load_tables
from ty_env.engine.records.codes import NONE, Category, Result, Terrain, Weapon
from ty_env.engine.rules.odds import attack_strength, defense_strength, fire_column
from ty_env.engine.rules.sight import NIGHT_SIGHT

COLUMN_NAMES = (
    *("1-4", "1-3", "1-2", "1-1", "3-2", "2-1", "3-1", "4-1", "5-1"),
    *("d6-2", "d6-1", "1d6", "2d6", "3d6", "4d6", "5d6", "6d6"),
    "5+ on 2d6",
)
"""The combat table's, and then those of `engine.packs.gunnery.pools`."""
GROUND = {
    "clear": Terrain.CLEAR,
    "road": Terrain.CLEAR,
    "trail": Terrain.CLEAR,
    "bridge": Terrain.RIVER,
    "river": Terrain.RIVER,
    "woods": Terrain.WOODS,
    "town": Terrain.TOWN,
    "entrenched": Terrain.CLEAR,
}
WEAPONS = {"gun": Weapon.GUN, "missile": Weapon.MISSILE}


@dataclass(frozen=True)
class Odds:
    column: str
    destroy: float
    """The chance of destroying the target."""
    damage: float
    """The chance of damaging a vehicle, or pinning a troop, instead."""


def odds(
    firer: str,
    target: str,
    distance: int,
    weapon: str = "gun",
    terrain: str = "clear",
    flank: bool = False,
    night: bool = False,
    *,
    packs: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
) -> Odds | None:
    """For unhurt units on level ground with a line of fire. None if no shot is legal."""
    if str(weapon).lower() not in WEAPONS:
        raise ValueError(f"weapon is 'gun' or 'missile', not {weapon!r}")
    if str(terrain).lower() not in GROUND:
        raise ValueError(f"terrain is one of {', '.join(GROUND)}, not {terrain!r}")
    if not isinstance(distance, Real) or distance % 1 != 0 or distance < 0:
        raise ValueError(f"distance is a whole number of hexes, 0 or more, not {distance!r}")
    tables = load_tables(packs, options, (firer, target))
    board, ground, hexes = tables.board, GROUND[terrain.lower()], int(distance)
    attacker, defender = board.kinds[tables.kind(firer)], board.kinds[tables.kind(target)]
    board.options.night = bool(night)
    if max(attacker.category, defender.category) > Category.HELICOPTER or (night and hexes > NIGHT_SIGHT):
        return None
    cover = ground in (Terrain.WOODS, Terrain.TOWN)
    attack = attack_strength(board, attacker, WEAPONS[weapon.lower()], defender, hexes, ground)
    defense = defense_strength(defender, hexes, flank, cover or terrain.lower() == "entrenched", cover)
    column = fire_column(board.options, attack, defense, defender, 0)
    if column == NONE:
        return None
    hurt = {Category.VEHICLE: Result.D, Category.TROOP: Result.P}.get(defender.category, 0)
    results = [row[column] for row in board.table]
    return Odds(COLUMN_NAMES[column], results.count(Result.X) / 6, sum(bool(r & hurt) for r in results) / 6)
