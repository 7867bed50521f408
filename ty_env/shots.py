"""The odds of one shot, without a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ty_env.content import load_tables
from ty_env.content.packs import topics
from ty_env.engine.geometry.hexes import precompute_offsets
from ty_env.engine.packs.loading import use_packs
from ty_env.engine.records import codes
from ty_env.engine.records.blanks import blank_flow, blank_unit
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE, Category, Direction, Terrain, Weapon
from ty_env.engine.records.game import Game
from ty_env.engine.rules.combat.chances import count_faces, shot_chances
from ty_env.engine.rules.combat.odds import shot_column
from ty_env.engine.rules.sight import NIGHT_SIGHT
from ty_env.terms import checked_choice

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
FARTHEST = 120
"""No weapon reaches further."""


@dataclass(frozen=True)
class Odds:
    """The odds of one shot.

    Attributes:
        column: The column of the combat table, such as "3-2".
        destroy: The chance of destroying the target.
        damage: The chance of damaging a vehicle, or pinning a troop, instead.
    """

    column: str
    destroy: float
    damage: float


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
    """Work out the odds of a shot between unhurt units on level ground, with a line of fire.

    Args:
        firer: The firing unit's type, such as "M1".
        target: The target's type, such as "T-72".
        distance: The range in hexes.
        weapon: "gun" or "missile".
        terrain: Where the target is: "clear", "road", "trail", "bridge", "river", "woods", "town" or
            "entrenched".
        flank: Whether the shot strikes the target's flank.
        night: Whether it is night.
        packs: The names of rule packs to add, such as `["firefight"]`.
        options: Rule options, which docs/options.md lists.

    Returns:
        The odds, or None if the rules allow no such shot.

    Raises:
        ContentError: A unit type, pack or option is unknown.
        ValueError: The distance, weapon or terrain is invalid.
    """
    used = WEAPONS[checked_choice("weapon", str(weapon).lower(), WEAPONS)]
    terrain = checked_choice("terrain", str(terrain).lower(), GROUND)
    if not isinstance(distance, Real) or distance % 1 != 0 or distance < 0:
        raise ValueError(f"distance must be a whole number of hexes, 0 or more, not {distance!r}")
    tables = load_tables(packs, options, types=[firer, target])
    board, hexes = tables.board, int(distance)
    board.options.night = bool(night) or board.packs.night_battle
    if board.packed:
        use_packs()
        for topic in topics():
            if "fit_kinds" in vars(topic):
                topic.fit_kinds(board, tables.units.types)
    game = _face_to_face(board, (tables.kind(firer), tables.kind(target)), hexes, terrain, flank)
    attacker, defender = game.units[0], game.units[MAX_UNITS]
    if hexes > _sight(board) or max(attacker.category, defender.category) > Category.HELICOPTER:
        return None
    column = shot_column(board, game, attacker, used, MAX_UNITS)
    if column == NONE:
        return None
    count_faces(board)
    kill, harm = shot_chances(board, game, attacker, used, MAX_UNITS)
    return Odds(COLUMN_NAMES[column], kill, (6 * harm - 6 * kill) / 6)


def _sight(board: Board) -> int:
    if not (board.options.night and board.packed):
        return NIGHT_SIGHT if board.options.night else FARTHEST
    from ty_env.engine.packs.night.vision import night_range  # Importing a pack's rules registers them.

    return night_range(board)


def _face_to_face(board: Board, kinds: tuple[int, int], hexes: int, terrain: str, flank: bool) -> Game:
    """A map of two hexes, the firer's and the target's, with nothing between them."""
    game = Game()
    blank_flow(game.flow)
    game.flow.turn, game.flow.phase, game.flow.stage = 1, codes.Phase.FIRST_ATTACKS, codes.Stage.FIRER
    board.size = 2
    for side, kind in enumerate(kinds):
        unit, board.armies[side].rows = game.units[side * MAX_UNITS], 1
        blank_unit(unit, side, 0)
        unit.kind, unit.category, unit.status = kind, board.kinds[kind].category, codes.Status.ON_MAP
        unit.hex, unit.spotted = 1 if side or hexes == 0 else 0, True
        unit.facing = Direction.W if side and not flank else Direction.E
        game.by_handle[side * MAX_UNITS] = side * MAX_UNITS
        for direction in Direction:
            board.hexes[side].neighbour[direction] = NONE
    ground = board.hexes[1]
    ground.q, ground.terrain = min(hexes, FARTHEST), GROUND[terrain]
    board.width, board.height = ground.q + 1, 1
    precompute_offsets(board)
    ground.cover = ground.terrain in (Terrain.WOODS, Terrain.TOWN)
    game.marks[1] = codes.Mark.ENTRENCHMENT if terrain == "entrenched" else 0
    return game
