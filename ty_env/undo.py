"""Which actions a player may take back: those that roll no die and teach it nothing.

That the enemy held its fire, or that a hex had no mines, is something learnt. So the answer must follow from
the player's own views. If it followed from what really happened, it would give that away.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from ty_env.engine.geometry.hexes import distance, in_zone
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import NONE, Category, Fog, Reaction, Status, Terrain, Weapon
from ty_env.engine.records.game import Unit
from ty_env.engine.rules.combat.odds import attack_strength
from ty_env.engine.rules.combat.targets import may_react
from ty_env.engine.rules.sight import ground_allows
from ty_env.engine.units import kind_of, rows
from ty_env.game import Game, View

_STEPS = ("moves", "mounts", "dismounts", "exits")
_DECLARATIONS = ("entry_edge", "works", "sets_up", "faces", "plots", "fires")
_PLOTTING = ("observer", "plot", "copperhead")
_FINAL = ("order", "react", "react_target", "dummy_class")
"""After these the enemy may do something unseen."""


def dice_rolled(game: Game) -> int:
    """A number that changes whenever the game uses chance. It is a secret from both sides."""
    return game._record.dice.count - game._record.dice.given_count


def reveals_nothing(before: View, after: View, events: Sequence[Mapping[str, Any]]) -> bool:
    """Whether one action of a side was sure to show it nothing new, whatever the enemy has hidden.

    Args:
        before: The view in which the side chose the action.
        after: Its view once the action was played.
        events: What it saw happen in between.
    """
    if after.decision is None or before.decision in _FINAL or after.turn != before.turn:
        return False
    if before.phase == "plot" and after.decision not in _PLOTTING:
        return False
    if after._record.flow.phasing != before._record.flow.phasing:
        return False
    if any(event.get("side") != before.side or not _is_quiet(before, event) for event in events):
        return False
    steps = {before._battle.map.hex(event["hex"]) for event in events if event["event"] in _STEPS}
    return not steps or not _may_discover(before, steps)


def _is_quiet(view: View, event: Mapping[str, Any]) -> bool:
    if event["event"] == "phase":
        opens_fire = event["phase"] == "move" and view._battle.board.options.reaction == Reaction.ANY
        return event["phase"] in ("move", "last_attacks") and not opens_fire
    return event["event"] in (*_STEPS, *_DECLARATIONS)


def _may_discover(view: View, hexes: set[int]) -> bool:
    """Whether a unit in these hexes could have met hidden mines, a hidden enemy or reaction fire."""
    board, record, enemy = view._battle.board, view._record, 1 - view._side
    enemies = [record.units[index] for index in rows(board, enemy)]
    enemies = [unit for unit in enemies if unit.status == Status.ON_MAP]
    if board.options.fog == Fog.DOUBLE_BLIND:
        return True
    if board.options.fog != Fog.NONE:
        if board.packs.flares or (board.packed and any(unit.kind == NONE for unit in enemies)):
            return True
        army, anywhere = board.armies[enemy], board.options.night or board.packed
        mined = army.secret_force or record.sides[enemy].mines_unfound != 0
        zone = NONE if anywhere else army.works_zone
        if mined and any(zone == NONE or in_zone(board, hex, zone) for hex in hexes):
            return True
    return any(_may_fire_at(board, unit, hex) for unit in enemies for hex in hexes)


def _may_fire_at(board: Board, enemy: Unit, hex: int) -> bool:
    if enemy.kind != NONE and not may_react(enemy):
        return False
    if not ground_allows(board, enemy.hex, hex):
        return False
    if enemy.kind == NONE or board.packed or kind_of(board, enemy).anti_air:
        return True
    hexes, target = distance(board, enemy.hex, hex), Kind()
    for target.category in (Category.VEHICLE, Category.TROOP):
        for weapon in (Weapon.GUN, Weapon.MISSILE):
            if attack_strength(board, kind_of(board, enemy), weapon, target, hexes, Terrain.CLEAR):
                return True
    return False
