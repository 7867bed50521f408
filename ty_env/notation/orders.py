"""Legal actions in game terms: as JSON, and in words. Everything here reads a redacted game."""

from typing import Any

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

FLAK_ODDS = "4-6 on the die"

_WITH_UNIT: dict[int, tuple[str, str]] = {
    Stage.GROUP: ("choose_group", "unit"),
    Stage.PLACE: ("load", "carrier"),
    Stage.OBSERVER: ("choose_observer", "unit"),
    Stage.FIRER: ("choose_firer", "unit"),
    Stage.REACT: ("choose_firer", "unit"),
    Stage.ACTIVATE: ("activate", "unit"),
    Stage.MOVE: ("mount", "partner"),
}
_WITH_HEX: dict[int, str] = {
    Stage.WORKS: "build",
    Stage.ANCHOR: "anchor",
    Stage.PLACE: "set_up",
    Stage.PLOT: "plot",
    Stage.ENTER: "enter",
    Stage.MOVE: "move",
    Stage.FLIGHT_START: "fly_from",
    Stage.AIR_TARGET: "aim",
}
_WITH_DIRECTION: dict[int, tuple[str, str]] = {
    Stage.PLACE_FACING: ("face", "facing"),
    Stage.FACING: ("face", "facing"),
    Stage.MOVE: ("step", "direction"),
    Stage.FLIGHT_DIRECTION: ("fly", "direction"),
    Stage.FASCAM_DIRECTION: ("scatter", "direction"),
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
_PASSES: dict[int, str] = {
    Stage.WORKS: "Give up a work that has nowhere to go",
    Stage.OBSERVER: "Plot no more fire missions",
    Stage.COPPERHEAD: "Name no Copperhead target",
    Stage.TARGET: "{unit} holds its fire",
    Stage.ENTER: "{unit} stays off the map",
    Stage.MOVE: "{unit} stops",
    Stage.REACT: "Hold reaction fire",
    Stage.FLIGHT_START: "{unit} flies no pass this turn",
    Stage.AIR_ATTACK: "{unit} flies over without attacking",
    Stage.SALVO: "End the fire mission",
    Stage.SUBSTITUTE: "Hold the Copperhead",
}


def unit_named(battle: Battle, view: Game, index: int) -> Json:
    return naming(battle, index % MAX_UNITS, view.units[index].kind, view.units[index].label)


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
        verb, role = _WITH_UNIT[stage]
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
    verb, key = _WITH_DIRECTION[view.flow.stage]
    details: Json = {"do": verb, key: facts.DIRECTIONS[direction]}
    if verb == "scatter":
        details["hex"] = battle.map.label(view.flow.landing)
    elif verb == "step":
        unit = view.units[view.flow.active]
        details["hex"] = battle.map.label(battle.map.neighbour(unit.hex, direction))
        details["cost"] = step_cost(battle.board, view, unit, unit.hex, direction) / 2
    return details


def _to_hex(battle: Battle, view: Game, hex: int) -> Json:
    details: Json = {"do": _WITH_HEX[view.flow.stage], "hex": battle.map.label(hex)}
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
    if view.flow.stage in (Stage.COPPERHEAD, Stage.SUBSTITUTE):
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
    return FLAK_ODDS if weapon == Weapon.FLAK else "no effect" if column == NONE else COLUMN_NAMES[column]


def in_words(battle: Battle, view: Game, action: int) -> str:
    """The action must be legal."""
    details = order(battle, view, action)
    parts: dict[str, Any] = {
        key: words.called(value) if isinstance(value, dict) else value for key, value in details.items()
    }
    parts.setdefault("unit", "the counter")
    parts |= {key: gloss.get(parts[key], parts[key]) for key, gloss in words.GLOSSES.items() if key in parts}
    passes = _PASSES | {Stage.SPECIAL: packs.QUESTION_WORDS[view.flow.question].refusal}
    sentence = passes[view.flow.stage] if action == Verb.PASS else SENTENCES[details["do"]]
    if UNITS <= action < TARGETS and view.flow.stage != Stage.MOVE:
        hex = view.units[chosen_unit(view, action)].hex
        sentence += f" (in {battle.map.label(hex)})" if hex != NONE else ""
    elif action == Verb.DISMOUNT and view.units[view.flow.active].category != Category.TROOP:
        sentence = "{unit} sets down {partner}"
    return words.capital(sentence.format_map(parts))
