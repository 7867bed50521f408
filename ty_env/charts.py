"""A battle's charts as plain data: the combat table, the main rules, the units' factors and the terrain."""

from ty_env.content import Battle, load_tables
from ty_env.engine.jit.builds import running
from ty_env.engine.jit.registry import COMPILED
from ty_env.engine.records.board import Kind
from ty_env.engine.records.codes import COLUMNS, Category, Result, Terrain
from ty_env.engine.rules.combat.chances import column_chances
from ty_env.shots import COLUMN_NAMES
from ty_env.text.rules import base_rules


def combat_table(battle: Battle) -> dict[str, object]:
    """The `tables` that the battle's attacks roll on, each as rows of words under a heading, and `notes`."""
    board, tables = battle.board, []
    notes = ["X destroys, D damages a vehicle, and P pins a troop. A second D or P destroys."]
    if not board.packs.dice_pool:
        results = [[Result(result).name if result else "-" for result in row] for row in board.table]
        tables.append(
            [["Die", *COLUMN_NAMES[:COLUMNS]], *([str(n), *row] for n, row in enumerate(results, 1))]
        )
        shipped = [list(row) for row in load_tables().board.table] == [list(row) for row in board.table]
        notes += ["Rows 3 to 6 of this table are reconstructed."] * shipped
    if board.packs.dice_pool or board.packs.artillery_dice:
        pools = [_pool(battle, column) for column in range(COLUMNS, COLUMN_NAMES.index("6d6") + 1)]
        tables.append([["Dice", "Destroys", "Damages a vehicle", "Pins a troop"], *pools])
        notes.append("The best die of a pool counts.")
    notes += ["A direct attack must first hit, which lowers these chances."] * board.packs.to_hit_roll
    return {"tables": tables, "notes": notes}


def _pool(battle: Battle, column: int) -> list[str]:
    (kill, damage), (_, pin) = (
        column_chances(battle.board, category, column) for category in (Category.VEHICLE, Category.TROOP)
    )
    return [COLUMN_NAMES[column], *(f"{share:.0%}" for share in (kill, damage - kill, pin - kill))]


def rules(battle: Battle) -> list[str]:
    """The sequence of a turn and the other main rules, with this battle's figures."""
    return [line.removeprefix("- ") for line in base_rules(battle, 0)]


def engine_is_loading() -> bool:
    """Whether the engine's machine code is still to be loaded. If that takes seconds, it is compiling."""
    return COMPILED and not running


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
