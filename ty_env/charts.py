"""A battle's charts as plain data: the combat table, its chances, the counters' factors and the terrain."""

from ty_env.content import Battle
from ty_env.engine.records.board import Kind
from ty_env.engine.records.codes import Category, Result, Terrain
from ty_env.engine.rules.combat.chances import column_chances
from ty_env.shots import COLUMN_NAMES


def combat_table(battle: Battle) -> dict[str, object]:
    """The names of the `columns`, and `rows` of results, one for each roll of the die. A miss is "-"."""
    rows = [[Result(result).name if result else "-" for result in row] for row in battle.board.table]
    return {"columns": COLUMN_NAMES, "rows": rows}


def chances(battle: Battle, category: str, odds: str) -> tuple[float, float] | None:
    """The chances that a shot destroys its target, and that it does any harm at all.

    Args:
        battle: The battle whose combat table counts.
        category: The `category` of a `fire` order, such as "vehicle".
        odds: The `odds` of one of its targets, such as "3-2".

    Returns:
        The two chances, or None if the odds are not a column of the table.
    """
    if odds not in COLUMN_NAMES:
        return None
    return column_chances(battle.board, Category[category.upper()], COLUMN_NAMES.index(odds))


def terrain_name(battle: Battle, hex: int) -> str:
    """The terrain of the hex with that index, such as "woods"."""
    return Terrain(battle.map.terrain[hex]).name.lower()


def unit_factors(battle: Battle) -> dict[str, str]:
    """For each unit type in the battle, the factors on its counter, in words."""
    return {name: _factors(battle.board.kinds[index]) for index, name in enumerate(battle.kind_names)}


def _factors(kind: Kind) -> str:
    if kind.category == Category.DUMMY:
        return ""
    gun = f"gun {kind.gun}{' against troops' if kind.troops_only else ''}, range {kind.gun_range}"
    factors = {
        gun: kind.gun,
        f"missile {kind.missile}, range {kind.missile_range}": kind.missile,
        f"strafing {kind.strafe}": kind.strafe,
        f"defense {kind.defense}": kind.defense,
        f"move {kind.movement}": kind.movement,
        "thermal sight": kind.thermal,
    }
    return " \N{MIDDLE DOT} ".join(words for words, value in factors.items() if value)
