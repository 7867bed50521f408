"""Legal actions in game terms: as JSON, and in words. Everything here reads a redacted game."""

from typing import Any, NamedTuple

from ty_env.content import Battle
from ty_env.engine import entries
from ty_env.engine.actions import DIRECTIONS, HEXES, TARGETS, UNITS, Verb, chosen_target, chosen_unit
from ty_env.engine.actions import chosen_weapon as weapon_of
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE, Category, Stage, Weapon
from ty_env.engine.records.fields import unfilled
from ty_env.engine.records.game import Game
from ty_env.engine.records.packs import CHOICES
from ty_env.engine.rules.combat.chances import shot_chances
from ty_env.engine.rules.combat.fire import is_candidate
from ty_env.engine.rules.combat.odds import shot_column
from ty_env.engine.rules.moving.routes import step_cost
from ty_env.engine.rules.setup import next_work
from ty_env.engine.units import rows
from ty_env.notation import packs, words
from ty_env.notation.positions import facts
from ty_env.notation.positions.writing import Json, naming
from ty_env.shots import COLUMN_NAMES

FLAK_ODDS, NO_EFFECT = "4-6 on the die", "no effect"


class Prompt(NamedTuple):
    """What a decision asks for, what passing means there, and the `do` of an answer from each block of ids.

    A block whose `do` is empty cannot answer the decision.
    """

    task: str
    passing: str = "Pass"
    unit: str = ""
    hex: str = ""
    direction: str = ""
    target: str = ""


PROMPTS: dict[int, Prompt] = {
    Stage.ENTRY_EDGE: Prompt("choose an entry edge"),
    Stage.WORKS: Prompt("choose a hex for a work", "Give up a work that has nowhere to go", hex="build"),
    Stage.GROUP: Prompt("choose a group to set up", unit="choose_group"),
    Stage.ANCHOR: Prompt("choose a hex for the group of {}", hex="anchor"),
    Stage.PLACE: Prompt("set up {}", unit="load", hex="set_up"),
    Stage.PLACE_FACING: Prompt("choose a facing for {}", direction="face"),
    Stage.OBSERVER: Prompt(
        "choose an observer or pass", "Plot no more fire missions", unit="choose_observer"
    ),
    Stage.PLOT: Prompt("plot a hex that {} can see", hex="plot"),
    Stage.COPPERHEAD: Prompt(
        "name a Copperhead target or pass", "Name no Copperhead target", target="designate"
    ),
    Stage.ORDER: Prompt("choose whether to play first or second"),
    Stage.FIRER: Prompt("choose a unit to fire or end the phase", unit="choose_firer"),
    Stage.TARGET: Prompt("choose a target for {} or pass", "{unit} holds its fire", target="fire"),
    Stage.ACTIVATE: Prompt("choose a unit to move or end the phase", unit="activate"),
    Stage.ENTER: Prompt("choose where {} enters the map", "{unit} stays off the map", hex="enter"),
    Stage.MOVE: Prompt("move {}", "{unit} stops", unit="mount", hex="move", direction="step"),
    Stage.FACING: Prompt("choose a facing for {}", direction="face"),
    Stage.REACT: Prompt("choose a unit to react or pass", "Hold reaction fire", unit="choose_firer"),
    Stage.REACT_TARGET: Prompt("choose a target for {}", target="fire"),
    Stage.FLIGHT_START: Prompt(
        "choose where {} starts its pass", "{unit} flies no pass this turn", hex="fly_from"
    ),
    Stage.FLIGHT_DIRECTION: Prompt("choose a heading for {}", direction="fly"),
    Stage.AIR_ATTACK: Prompt("choose how {} attacks", "{unit} flies over without attacking"),
    Stage.AIR_TARGET: Prompt("choose a hex for {} to attack", hex="aim"),
    Stage.SALVO: Prompt("choose a salvo", "End the fire mission"),
    Stage.FASCAM_DIRECTION: Prompt("choose the direction of the mines", direction="scatter"),
    Stage.SUBSTITUTE: Prompt(
        "name another Copperhead target or pass", "Hold the Copperhead", target="designate"
    ),
    Stage.DUMMY_CLASS: Prompt("choose what {} poses as"),
}
SENTENCES = {
    "choose_edge": "Enter by the {edge} edge",
    "build": "Put {work} in {hex}",
    "choose_group": "Set up the group of {unit} next",
    "anchor": "The group of {unit} gathers around {hex}",
    "set_up": "{unit} sets up in {hex}",
    "load": "{unit} sets up aboard {carrier}",
    "face": "{unit} faces {facing}",
    "choose_observer": "Plot a fire mission with {unit} as observer",
    "plot": "{unit} calls for fire on {hex}",
    "designate": "Guide Copperhead onto {target} in {hex}",
    "play_first": "Take the first player-turn",
    "play_second": "Take the second player-turn",
    "choose_firer": "Fire with {unit}",
    "fire": "{unit} fires {weapon} at {category} in {hex} ({odds})",
    "activate": "Move {unit}",
    "enter": "{unit} enters at {hex}",
    "move": "{unit} moves to {hex} ({cost:g} MP)",
    "step": "{unit} steps {direction} to {hex} ({cost:g} MP)",
    "mount": "{unit} mounts up with {partner}",
    "dismount": "{unit} dismounts from {partner}",
    "exit": "{unit} leaves the map",
    "fly_from": "{unit} starts a pass at {hex}",
    "fly": "{unit} flies {direction}",
    "strafe": "{unit} strafes on this pass",
    "bomb": "{unit} bombs on this pass",
    "aim": "{unit} aims at {hex}",
    "salvo": "Fire {salvo} at {hex}",
    "scatter": "Scatter mines {direction} from {hex}",
    "pose_as_vehicle": "{unit} poses as a vehicle",
    "pose_as_troop": "{unit} poses as a troop",
    "end_phase": "End the phase",
    "pass": "Pass",
    **{name: packs.VERB_WORDS[verb] for verb, name in packs.VERBS.items()},
    **{name: packs.QUESTION_WORDS[question].answer for question, name in packs.QUESTIONS.items()},
}
"""By an order's `do`."""


def unit_named(battle: Battle, view: Game, index: int) -> Json:
    return naming(battle, index % MAX_UNITS, view.units[index].kind, view.units[index].label)


def prompt(view: Game) -> Prompt | packs.Wording:
    special = view.flow.stage == Stage.SPECIAL
    return packs.QUESTION_WORDS[view.flow.question] if special else PROMPTS[view.flow.stage]


def actor(view: Game) -> int:
    """The unit that the decision is about, or NONE."""
    if view.flow.stage == Stage.SPECIAL:
        return view.flow.subject
    return view.flow.reactor if view.flow.stage in (Stage.REACT, Stage.REACT_TARGET) else view.flow.active


def order(battle: Battle, view: Game, action: int) -> Json:
    """The action must be legal."""
    stage, subject = view.flow.stage, actor(view)
    if action in packs.VERBS:
        details: Json = {"do": packs.VERBS[action]}
    elif stage == Stage.SPECIAL and action != Verb.PASS:
        details = {"do": packs.QUESTIONS[view.flow.question], **_answer(battle, view, action)}
    elif action >= HEXES:
        details = _to_hex(battle, view, action - HEXES)
    elif action >= TARGETS:
        details = _at_target(battle, view, action)
    elif action >= UNITS:
        verb = PROMPTS[stage].unit
        role = {"load": "carrier", "mount": "partner"}.get(verb, "unit")
        details = {"do": verb, role: unit_named(battle, view, chosen_unit(view, action))}
    elif action >= DIRECTIONS:
        details = _in_direction(battle, view, action - DIRECTIONS)
    else:
        details = _verb(battle, view, Verb(action))
    return {"do": None, **({"unit": unit_named(battle, view, subject)} if subject != NONE else {}), **details}


def _answer(battle: Battle, view: Game, action: int) -> Json:
    if action >= HEXES:
        return {"hex": battle.map.label(action - HEXES)}
    if action >= TARGETS:
        index = chosen_target(view, action)
        return {"target": unit_named(battle, view, index), "hex": battle.map.label(view.units[index].hex)}
    if action >= UNITS:
        return {"partner": unit_named(battle, view, chosen_unit(view, action))}
    if action >= DIRECTIONS:
        return {"direction": facts.DIRECTIONS[action - DIRECTIONS]}
    labels = packs.QUESTION_WORDS[view.flow.question].choices
    return {"choice": labels[action - CHOICES] if labels else action - CHOICES}


def _verb(battle: Battle, view: Game, verb: Verb) -> Json:
    name = verb.name.lower()
    if verb >= Verb.HE:
        return {"do": "salvo", "salvo": name, "hex": battle.map.label(view.flow.landing)}
    if verb >= Verb.NORTH:
        return {"do": "choose_edge", "edge": name}
    if verb == Verb.DISMOUNT:
        return {"do": name, "partner": unit_named(battle, view, view.units[view.flow.active].partner)}
    return {"do": name}


def _in_direction(battle: Battle, view: Game, direction: int) -> Json:
    verb = PROMPTS[view.flow.stage].direction
    details: Json = {"do": verb, "facing" if verb == "face" else "direction": facts.DIRECTIONS[direction]}
    if verb == "scatter":
        details["hex"] = battle.map.label(view.flow.landing)
    elif verb == "step":
        unit = view.units[view.flow.active]
        details["hex"] = battle.map.label(battle.map.neighbour(unit.hex, direction))
        details["cost"] = step_cost(battle.board, view, unit, unit.hex, direction) / 2
    return details


def _to_hex(battle: Battle, view: Game, hex: int) -> Json:
    details: Json = {"do": PROMPTS[view.flow.stage].hex, "hex": battle.map.label(hex)}
    if view.flow.stage == Stage.WORKS:
        details["work"] = facts.WORKS[next_work(view)]
    elif view.flow.stage == Stage.MOVE:
        details |= _route(battle, view, hex)
    return details


def _route(battle: Battle, view: Game, destination: int) -> Json:
    trial = unfilled(Game)
    halves = entries.plan_route(battle.board, view, destination, trial)
    hex, path = view.units[view.flow.active].hex, []
    for direction in reversed(trial.path[: trial.path_length]):
        hex = battle.map.neighbour(hex, direction)
        path.append(battle.map.label(hex))
    return {"path": path, "cost": halves / 2}


def _at_target(battle: Battle, view: Game, action: int) -> Json:
    board, index, weapon = battle.board, chosen_target(view, action), weapon_of(action)
    target, hex = view.units[index], battle.map.label(view.units[index].hex)
    if PROMPTS[view.flow.stage].target == "designate":
        return {"do": "designate", "target": unit_named(battle, view, index), "hex": hex}
    columns = {
        other: shot_column(board, view, view.units[actor(view)], weapon, other)
        for other in rows(board, target.side)
        if is_candidate(board, view, view.units[other], target.hex, target.category)
    }
    odds = {other: _odds(board, view, weapon, other, column) for other, column in columns.items()}
    worst, best = (odds[pick(columns, key=columns.__getitem__)] for pick in (min, max))
    return {
        "do": "fire",
        "weapon": facts.WEAPONS[weapon],
        "hex": hex,
        "category": facts.CATEGORIES[target.category],
        "odds": best if worst == best else f"{worst} to {best}",
        "targets": [unit_named(battle, view, at) | {"odds": odds[at]} for at in columns],
    }


def _odds(board: Board, view: Game, weapon: int, index: int, column: int) -> str:
    if weapon == Weapon.FLAK and board.packs.air_defence:
        return f"{shot_chances(board, view, view.units[actor(view)], weapon, index)[0]:.0%}"
    return FLAK_ODDS if weapon == Weapon.FLAK else NO_EFFECT if column == NONE else COLUMN_NAMES[column]


def in_words(battle: Battle, view: Game, action: int) -> str:
    """The action must be legal."""
    details = order(battle, view, action)
    parts: dict[str, Any] = {
        key: words.called(value) if isinstance(value, dict) else value for key, value in details.items()
    }
    parts.setdefault("unit", "the counter")
    parts |= {key: gloss.get(parts[key], parts[key]) for key, gloss in words.GLOSSES.items() if key in parts}
    sentence = prompt(view).passing if action == Verb.PASS else SENTENCES[details["do"]]
    if UNITS <= action < TARGETS and view.flow.stage != Stage.MOVE:
        hex = view.units[chosen_unit(view, action)].hex
        sentence += f" (in {battle.map.label(hex)})" if hex != NONE else ""
    elif action == Verb.DISMOUNT and view.units[view.flow.active].category != Category.TROOP:
        sentence = "{unit} sets down {partner}"
    return words.capital(sentence.format_map(parts))
