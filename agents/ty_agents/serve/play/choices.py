"""A decision laid out for the browser. Everything here reads one side's view, so nothing can leak."""

from collections.abc import Callable

from ty_agents.serve.map_layers import Json
from ty_agents.serve.play.prompts import PROMPTS
from ty_env import View
from ty_env.engine.actions import HEXES, TARGETS, UNITS, chosen_unit
from ty_env.engine.loop.play import list_legal
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE, Category, Mark, Status
from ty_env.engine.records.fields import duplicate
from ty_env.engine.records.game import Game
from ty_env.engine.rules.combat import fire, plots
from ty_env.engine.rules.combat.chances import column_chances
from ty_env.engine.rules.moving import movement
from ty_env.engine.rules.moving.routes import points_left
from ty_env.engine.rules.sight import has_line_of_sight, sees
from ty_env.engine.units import rows
from ty_env.notation import orders, packs, words
from ty_env.notation.positions import facts
from ty_env.render.wording import unit_key
from ty_env.shots import COLUMN_NAMES
from ty_env.terms import SIDES

_BOUNDLESS = 30
"""Movement points past which only helicopters go, and nobody counts."""
_PICKS: dict[str | None, Callable[[Board, Game, int], None]] = {
    "activate": movement.activate,
    "firer": fire.choose_firer,
    "react": fire.choose_reactor,
    "observer": plots.choose_observer,
}
"""Decisions that only name a unit, and so can be tried out before they are played."""


def is_pick(view: View, action: int) -> bool:
    return view.decision in _PICKS and UNITS <= action < TARGETS


def after_pick(view: View, action: int) -> View:
    """The decision that would follow, even one with a single answer, which the game plays unasked."""
    if not is_pick(view, view._legal(action)):
        raise ValueError(f"action {action} does not pick a unit")
    board, record = view._battle.board, duplicate(view._record)
    _PICKS[view.decision](board, record, action)
    list_legal(board, record)
    return View(view._battle, record, view._side, view._events)


def decision(view: View) -> Json:
    battle, record = view._battle, view._record
    choices = [choice(view, int(action)) for action in view.legal_actions()]
    subject = orders.actor(record)
    name = words.called(orders.unit_named(battle, record, subject)) if subject != NONE else ""
    work = words.WORK_WORDS.get(choices[-1].get("work", ""), "a work")
    heading, help = PROMPTS.get(view.decision or "") or _question(view, choices[-1])
    return {
        "kind": view.decision,
        "heading": heading.format(unit=name, work=work),
        "help": f"{_reminder(view, subject)} {help}".strip(),
        "unit": _key(subject) if subject != NONE else None,
        "hex": _focus(view, subject),
        "choices": choices,
    }


def _question(view: View, answer: Json) -> tuple[str, str]:
    task = packs.QUESTION_WORDS[view._record.flow.question].task
    return words.capital(task), "Click a lit hex." if answer["action"] >= HEXES else ""


def _reminder(view: View, subject: int) -> str:
    """The figures that the decision turns on."""
    record = view._record
    if view.decision == "move":
        left = points_left(view._battle.board, record.units[subject]) / 2
        return f"{max(0, left):g} MP left." if left < _BOUNDLESS else ""
    if view.decision in ("observer", "salvo"):
        supplies = record.sides[view._side].orders
        stock = zip(facts.SALVOES, supplies.stock, strict=True)
        kinds = [f"{left} {words.SALVO_WORDS.get(name, name)}" for name, left in stock if left]
        return f"Salvoes left: {supplies.salvoes}, from {words.listed(kinds, 'and')}."
    return f"{words.capital(_group(view, subject))}." if view.decision == "anchor" else ""


def _group(view: View, member: int) -> str:
    battle, record = view._battle, view._record
    group = record.units[member].group
    members = [index for index in rows(battle.board, view._side) if record.units[index].group == group]
    return words.listed([words.called(orders.unit_named(battle, record, index)) for index in members], "and")


def _key(index: int) -> str:
    return unit_key({"side": SIDES[index // MAX_UNITS], "row": index % MAX_UNITS})


def _focus(view: View, subject: int) -> str | None:
    """Where the decision is made."""
    record = view._record
    if view.decision in ("salvo", "fascam_direction"):
        hex = record.flow.landing
    elif view.decision in ("flight_direction", "air_attack", "air_target"):
        hex = record.flow.anchor
    else:
        hex = record.units[subject].hex if subject != NONE else NONE
    return view._battle.map.label(hex) if hex != NONE else None


def choice(view: View, action: int) -> Json:
    order = view.order(action)
    shown = {"action": action, "text": view.describe(action)}
    shown |= {key: order[key] for key in ("do", "hex", "path", "cost", "odds", "work") if key in order}
    if direction := order.get("facing") or order.get("direction"):
        shown["direction"] = direction
    if UNITS <= action < TARGETS:
        shown["unit"] = unit_key({"side": view.side, "row": action - UNITS})
        shown["pick"] = is_pick(view, action)
    if order["do"] == "choose_firer":
        shown["column"] = view._record.units[chosen_unit(view._record, action)].best_shot
    if order["do"] == "choose_group":
        shown["notes"] = [_group(view, chosen_unit(view._record, action))]
    if order["do"] == "fire":
        shown["notes"] = [_chances(view._battle.board, order, target) for target in order["targets"]]
    return shown


def _chances(board: Board, order: Json, target: Json) -> str:
    name, odds = words.called(target), target["odds"]
    if odds not in COLUMN_NAMES:
        return f"{name}: {odds}"
    category = Category[order["category"].upper()]
    kills, harms = column_chances(board, category, COLUMN_NAMES.index(odds))
    lesser = "pinned" if category == Category.TROOP else "damaged"
    return f"{name}: {kills:.0%} destroyed" + (f", {harms - kills:.0%} {lesser}" if harms > kills else "")


def in_sight(view: View, label: str, key: str | None) -> list[str]:
    """The hexes that can be seen from one, with the sights of a known unit if one is named."""
    battle, record, start = view._battle, view._record, view._battle.map.hex(label)
    known = {_key(index): unit for index, unit in enumerate(record.units) if unit.kind != NONE}
    hexes = range(battle.map.size)
    if key in known and known[key].status <= Status.RIDING:
        unit = duplicate(known[key])
        unit.hex = start
        return [battle.map.label(hex) for hex in hexes if has_line_of_sight(battle.board, record, unit, hex)]
    return [
        battle.map.label(hex) for hex in hexes if sees(battle.board, record, start, hex, False, Mark.WRECK)
    ]
