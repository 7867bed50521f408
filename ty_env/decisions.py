"""What an interface needs to know about the open decision. All of it comes from one side's view."""

from collections.abc import Callable

from ty_env.engine.actions import chosen_target, chosen_unit, chosen_weapon
from ty_env.engine.hooks.artillery import lands_early
from ty_env.engine.loop.play import list_legal
from ty_env.engine.loop.questions import PAUSES
from ty_env.engine.records.codes import MAX_UNITS, NONE, Fog, Mark, Status
from ty_env.engine.records.fields import duplicate
from ty_env.engine.rules.combat import air, fire, plots
from ty_env.engine.rules.combat.chances import shot_chances
from ty_env.engine.rules.moving import movement, routes
from ty_env.engine.rules.sight import has_line_of_sight, sees
from ty_env.engine.units import kind_of, rows
from ty_env.game import Game, View
from ty_env.layout import PASS, UNIT_ACTIONS
from ty_env.notation import orders, packs, words
from ty_env.notation.positions import facts
from ty_env.notation.positions.writing import Json
from ty_env.shots import COLUMN_NAMES
from ty_env.terms import SIDES

PACK_ORDERS = (*packs.VERBS.values(), *packs.QUESTIONS.values())
"""The `do` of every order that a rule pack adds."""
_DECLARATIONS: dict[str | None, Callable[..., None]] = {
    "activate": movement.activate,
    "firer": fire.choose_firer,
    "react": fire.choose_reactor,
    "observer": plots.choose_observer,
    "flight_start": air.plan_flight,
    "air_attack": air.plan_flight,
}
"""The rules of decisions that only lead to the side's next, with no dice rolled and nothing revealed."""


def can_preview(view: View, action: int) -> bool:
    """Whether a legal action only picks a unit or declares part of a flight, so that `preview` accepts it."""
    if view.decision in ("flight_start", "air_attack"):
        return action != PASS
    return view.decision in _DECLARATIONS and action in UNIT_ACTIONS


def preview(view: View, action: int) -> View:
    """The view of the decision that an action leads to, without playing it.

    It shows even a decision with a single legal action, which a game would play without asking.

    Raises:
        IllegalAction: The action is not legal.
        ValueError: `can_preview` is false for it.
    """
    if not can_preview(view, view.checked_action(action)):
        raise ValueError(f"action {action} does not pick a unit or plan a flight, so it has no preview")
    board, record = view._battle.board, duplicate(view._record)
    _DECLARATIONS[view.decision](board, record, action)
    list_legal(board, record)
    return View(view._battle, record, view._side, view._events)


def subject(view: View) -> Json | None:
    """The `side`, `row` and, if known, `id` and `type` of the unit that the decision is about, or None."""
    index = orders.actor(view._record)
    return None if index == NONE else {"side": SIDES[index // MAX_UNITS], **_named(view, index)}


def location(view: View) -> str | None:
    """The label of the hex where the decision is made: a salvo's, a flight's start, or the subject's."""
    record, index = view._record, orders.actor(view._record)
    if view.decision in ("salvo", "fascam_direction"):
        hex = record.flow.landing
    elif view.decision in ("flight_direction", "air_attack", "air_target"):
        hex = record.flow.anchor
    else:
        hex = record.units[index].hex if index != NONE else NONE
    return view._battle.map.label(hex) if hex != NONE else None


def progress(view: View) -> tuple[int, int, int | None, int]:
    """Numbers to compare for the turn, the phase, the phasing side (None in set-up) and the active unit."""
    flow = view._record.flow
    return flow.turn, flow.phase, flow.phasing if view.phase != "setup" else None, flow.active


def pack_question(view: View) -> str:
    """What a rule pack asks in a `special` decision, in words."""
    return packs.QUESTION_WORDS[view._record.flow.question].task


def is_pack_follow_up(view: View) -> bool:
    """Whether the decision is a rule pack's question that completes the order before it."""
    return view.decision == "special" and view._record.flow.resume not in PAUSES


def movement_left(view: View) -> float:
    """The movement points that the moving unit has left, in a `move` decision."""
    return max(0, routes.points_left(view._battle.board, view._record.units[orders.actor(view._record)]) / 2)


def salvoes_left(view: View) -> tuple[int, dict[str, int]]:
    """How many more salvoes the side may fire, and its stock of each kind that it still has."""
    supplies = view._record.sides[view._side].orders
    return supplies.salvoes, {kind: n for kind, n in zip(facts.SALVOES, supplies.stock, strict=True) if n}


def group_names(view: View, action: int | None = None) -> list[str]:
    """The names of the units in the set-up group of the unit that an action picks, or else of the subject."""
    units = view._record.units
    group = units[orders.actor(view._record) if action is None else chosen_unit(view._record, action)].group
    own = rows(view._battle.board, view._side)
    return [words.called(_named(view, index)) for index in own if units[index].group == group]


def best_column(view: View, action: int) -> int:
    """The index of the combat table's column for the best shot of the firer that an action picks."""
    return view._record.units[chosen_unit(view._record, action)].best_shot


def best_odds(view: View, action: int) -> str:
    """The odds of that best shot, in a word. Flak is ranked by a column, but does not roll on one."""
    if not kind_of(view._battle.board, view._record.units[chosen_unit(view._record, action)]).anti_air:
        return COLUMN_NAMES[best_column(view, action)]
    picked = preview(view, action)
    shots = [picked.order(each) for each in picked.legal_actions()]
    odds = [target["odds"] for shot in shots for target in shot.get("targets", ())]
    return "flak" if set(odds) - set(COLUMN_NAMES) else COLUMN_NAMES[best_column(view, action)]


def target_chances(view: View, action: int) -> list[tuple[float, float]]:
    """For each of the `targets` of a `fire` order: the chances to destroy it, and to do it any harm."""
    board, record = view._battle.board, view._record
    firer, named = record.units[orders.actor(record)], record.units[chosen_target(record, action)]
    return [
        shot_chances(board, record, firer, chosen_weapon(action), index)
        for index in rows(board, named.side)
        if fire.is_candidate(board, record, record.units[index], named.hex, named.category)
    ]


def shells_land_early(view: View) -> bool:
    """Whether a side's fire missions land after its own last attacks, rather than as the turn ends."""
    return lands_early(view._battle.board, False)


def enemy_may_plot(view: View) -> bool:
    """Whether the enemy may have a fire mission to plot, for all that this side knows."""
    enemy = 1 - view._side
    supplies = view._record.sides[enemy].orders
    return view._battle.board.armies[enemy].secret_force or (supplies.batteries > 0 and supplies.salvoes > 0)


def would_betray(game: Game) -> bool:
    """Whether the other side would learn a secret just from knowing that the open decision is being asked.

    That is so for a dummy under shellfire, for a pack's question out of turn, and for a reaction that only
    hidden units could make. This reads the whole game, so it is for an umpire.
    """
    record, fog = game._record, game._battle.board.options.fog
    decision = game.view(game.to_act).decision if fog != Fog.NONE else None
    if decision == "react":
        units = [record.units[chosen_unit(record, it)] for it in game.legal_actions() if it in UNIT_ACTIONS]
        return all(unit.anonymous or (fog == Fog.DOUBLE_BLIND and not unit.spotted) for unit in units)
    if decision == "special":
        return record.flow.to_act != record.flow.phasing
    return decision in ("react_target", "dummy_class")


def hexes_in_sight(view: View, label: str, unit: tuple[str, int] | None = None) -> list[str]:
    """The labels of the hexes that can be seen from one.

    Args:
        view: The view whose smoke, wrecks and light count.
        label: The hex to look from.
        unit: The side and row of a unit whose sights to use. It counts only if it is known and in play.
    """
    board, grid, record = view._battle.board, view._battle.map, view._record
    start, hexes = grid.hex(label), range(grid.size)
    known = {(SIDES[at // MAX_UNITS], at % MAX_UNITS): each for at, each in enumerate(record.units)}
    if unit in known and known[unit].kind != NONE and known[unit].status <= Status.RIDING:
        looker = duplicate(known[unit])
        looker.hex = start
        return [grid.label(hex) for hex in hexes if has_line_of_sight(board, record, looker, hex)]
    return [grid.label(hex) for hex in hexes if sees(board, record, start, hex, False, Mark.WRECK)]


def _named(view: View, index: int) -> Json:
    return orders.unit_named(view._battle, view._record, index)
