"""From a position to a record. Compiled code trusts its records, so nothing reaches it unchecked."""

from typing import Any

from ty_env.content import Battle, battle_from_document, load_battle, names_files
from ty_env.content.battle import Scenario, known_id
from ty_env.content.options.choices import chosen
from ty_env.content.options.rule_packs import check_packs
from ty_env.engine import entries
from ty_env.engine.hooks.turn import adjust_first_to_set_up
from ty_env.engine.jit import copy
from ty_env.engine.records.codes import NONE, UMPIRE, Category, Ending, Mark, Phase, Stage, Status, Work
from ty_env.engine.records.fields import unfilled
from ty_env.engine.records.game import Game
from ty_env.engine.records.packs import Token
from ty_env.engine.rules.setup import FRESH_SHIFT
from ty_env.engine.tokens import add_token
from ty_env.engine.units import rows
from ty_env.files import Origin, content_error, errors_at, shown, validated
from ty_env.notation import packs
from ty_env.notation.positions import facts, writing
from ty_env.notation.positions.check_decision import DECISIONS, check_flow
from ty_env.notation.positions.check_question import check_question
from ty_env.notation.positions.check_units import check_derived, check_units
from ty_env.notation.positions.draft import DraftPosition
from ty_env.notation.positions.read_units import read_units
from ty_env.notation.positions.schema import PositionFile
from ty_env.notation.positions.writing import Json
from ty_env.terms import SIDES

_OPENS_WITH: dict[int, int] = {
    Phase.SETUP: Stage.PLACE,
    Phase.PLOT: Stage.OBSERVER,
    Phase.FIRST_ATTACKS: Stage.FIRER,
    Phase.MOVE: Stage.ACTIVATE,
    Phase.LAST_ATTACKS: Stage.FIRER,
    Phase.ARTILLERY: Stage.SALVO,
    Phase.OVER: Stage.OVER,
}
_WITH_ACTIVE_UNIT: dict[int, int] = {Stage.ACTIVATE: Stage.MOVE, Stage.FIRER: Stage.TARGET}
_TOKENS = {name: code for code, name in packs.TOKENS.items()}


def read_position(data: Any, scenario: Scenario | Battle | None, origin: Origin) -> tuple[Battle, Game, int]:
    """The battle, the redacted game and its viewer."""
    position = validated(PositionFile, writing.FORMAT.read(data, origin), origin).model_dump(
        exclude_none=True
    )
    viewer = SIDES.index(position["side"]) if "side" in position else UMPIRE
    draft = DraftPosition(_battle(position, scenario, origin), viewer, origin)
    read_units(draft, position.get("units", []))
    _read_clock(draft, position)
    _read_pending(draft, position.get("pending", {}))
    draft.fill_pack_state(
        draft.game.flow.shared, packs.SHARED, position.get("conditions", {}), ("conditions",)
    )
    for place, marker in enumerate(position.get("markers", [])):
        (_read_token if marker["type"] in _TOKENS else _read_marker)(draft, marker, place)
    for side, name in enumerate(SIDES):
        _read_side(draft, side, position.get("sides", {}).get(name, {}))
    check_units(draft)
    check_flow(draft)
    check_question(draft)
    # Filling in the secrets and taking them out again derives all that follows from the facts.
    whole, view = unfilled(Game), unfilled(Game)
    entries.sample_game(draft.board, draft.game, viewer, 0, whole)
    check_derived(draft, whole)
    entries.redact_game(draft.board, whole, viewer, view)
    return draft.battle, view, viewer


def _battle(position: Json, scenario: Scenario | Battle | None, origin: Origin) -> Battle:
    """Only the caller's own argument may name a file."""
    if isinstance(scenario, Battle):
        return scenario
    with errors_at(origin):
        pack_names, options = check_packs(position.get("packs")), chosen(position.get("options"))
    if scenario is None and "battle" in position:
        battle = battle_from_document(position["battle"], f"{origin}: battle")
        if options and options != battle.chosen_options:
            raise content_error(origin, ("options",), "differ from those of `battle`; set them there")
        if pack_names and pack_names != battle.packs:
            raise content_error(origin, ("packs",), "differ from those of `battle`; set them there")
        return battle
    if names_files(options):
        raise content_error(origin, ("options",), "a position may not name a file; give the whole `battle`")
    scenario = known_id(position.get("scenario", "")) if scenario is None else scenario
    if scenario is None:
        fault = f"{shown(position['scenario'])} is not known" if "scenario" in position else "missing"
        fix = "give a shipped or generated id, or the whole `battle`, or pass scenario= with your own file"
        raise content_error(origin, ("scenario",), f"{fault}; {fix}")
    return load_battle(scenario, pack_names, options)


def _read_clock(draft: DraftPosition, position: Json) -> None:
    flow, attacker = draft.game.flow, draft.board.attacker
    stage = facts.DECISIONS.index(position["decision"]) if "decision" in position else NONE
    usual_phase = DECISIONS[stage if stage != NONE else Stage.FIRER].phases[0]
    flow.phase = Phase.OVER if "result" in position else usual_phase
    flow.turn = flow.phasing = flow.initiative = NONE
    draft.fill(flow, facts.CLOCK, position, ())
    if stage == NONE:
        stage = _OPENS_WITH[flow.phase]
        if "active" in position.get("pending", ()):
            stage = _WITH_ACTIVE_UNIT.get(stage, stage)
    flow.stage = Stage(stage)
    reacting = stage in (Stage.REACT, Stage.REACT_TARGET)
    if flow.phasing == NONE:
        actor = flow.to_act if flow.to_act != NONE else attacker if draft.viewer == UMPIRE else draft.viewer
        flow.phasing = actor ^ reacting
    if flow.to_act == NONE and stage != Stage.OVER:
        flow.to_act = flow.phasing ^ reacting
    if flow.turn == NONE:
        flow.turn = int(flow.phase != Phase.SETUP)
    if flow.initiative == NONE:
        flow.initiative = flow.phasing if stage == Stage.ORDER else attacker
    if flow.first == NONE and Phase.PLOT < flow.phase < Phase.OVER:
        flow.first = flow.phasing
    if result := position.get("result"):
        flow.winner = SIDES.index(result["winner"]) if "winner" in result else NONE
        flow.ending = Ending[result["ending"].upper()]


def _read_pending(draft: DraftPosition, pending: Json) -> None:
    game = draft.game
    draft.fill(game.flow, facts.PENDING, pending, ("pending",))
    draft.fill_pack_state(game.flow, packs.ASKING, pending, ("pending",))
    draft.fill_pack_state(game.flow.pending, packs.PENDING, pending, ("pending",))
    for index in draft.places if game.flow.stage != Stage.OVER else ():
        game.units[index].fired |= game.units[index].fired_now
    for step in reversed(pending.get("path", [])):
        game.path[game.path_length] = facts.DIRECTIONS.index(step)
        game.path_length += 1
    for place, shot in enumerate(pending.get("shots", [])):
        draft.fill(game.shots[place], facts.SHOT, shot, ("pending", "shots", place))
        game.flow.shot_count += 1


def _read_token(draft: DraftPosition, marker: Json, place: int) -> None:
    token, count = Token(), draft.game.flow.token_count
    token.side = NONE
    draft.fill_pack_state(token, (facts.PLACE, *facts.TOKEN), marker, ("markers", place))
    if token.hidden and (token.side == NONE or draft.is_foreign(token.side)):
        raise draft.fault(("markers", place), "needs the `side` that hid it, and only that side knows of it")
    add_token(draft.game, _TOKENS[marker["type"]], token.hex, token.side, token.value, token.hidden)
    if draft.game.flow.token_count == count:
        raise draft.fault(("markers", place), "more markers than a side has; remove some")


def _read_marker(draft: DraftPosition, marker: Json, place: int) -> None:
    flow, type = draft.game.flow, marker["type"]
    with errors_at(draft.origin, "markers", place, "hex"):
        hex = draft.battle.map.hex(marker["hex"])
    owners = {"side": ["hidden_minefield"], "salvo": ["barrage"], "fresh": list(facts.WORKS_MARKS)}
    if secret_trench := type == "entrenchment" and marker.get("hidden", False):
        owners |= {"side": [type], "hidden": [type]}
    for key in ("side", "salvo", "fresh", "value", "hidden"):
        if key in marker and type not in owners.get(key, ()):
            raise draft.fault(("markers", place, key), f"a {type} has none; remove it")
    mark: int = facts.OPEN_MARKS.get(type, Mark.BARRAGE)
    if marker.get("fresh"):
        if flow.phase not in (Phase.SETUP, Phase.OVER) or draft.is_foreign(flow.phasing):
            raise draft.fault(
                ("markers", place, "fresh"), "only its owner's set-up has such works; remove it"
            )
        mark |= mark << FRESH_SHIFT
    if type == "hidden_minefield" or secret_trench:
        side = SIDES.index(marker["side"]) if "side" in marker else draft.viewer
        if side == UMPIRE or draft.is_foreign(side):
            raise draft.fault(
                ("markers", place), "needs the `side` that laid it, and only that side knows of it"
            )
        if secret_trench and not (
            draft.board.packs.improved_positions and draft.board.armies[side].terms.entrenches
        ):
            raise draft.fault(
                ("markers", place, "hidden"), "only a side that is dug in has such entrenchments; remove it"
            )
        mark = mark | Mark.SECRET_TRENCH << side if secret_trench else Mark.SECRET_MINE << side
    if type == "barrage":
        if flow.barrage_count == len(flow.barrages):
            raise draft.fault(
                ("markers", place), f"at most {len(flow.barrages)} barrages fall at once; remove it"
            )
        barrage = flow.barrages[flow.barrage_count]
        barrage.hex, barrage.salvo = hex, facts.SALVOES.index(marker.get("salvo", "he"))
        flow.barrage_count += 1
    draft.game.marks[hex] |= mark


def _usual_side(draft: DraftPosition, index: int) -> None:
    """As the scenario starts, but for what the units and markers show."""
    game, army = draft.game, draft.board.armies[index]
    side, lost = game.sides[index], [game.units[at] for at in rows(draft.board, index)]
    lost = [unit for unit in lost if unit.status == Status.DESTROYED]
    side.losses = sum(unit.points for unit in lost)
    side.vehicles_lost = sum(unit.category in (Category.VEHICLE, Category.HELICOPTER) for unit in lost)
    first = adjust_first_to_set_up(draft.board, 1 - draft.board.attacker)
    side.deployed = game.flow.phase != Phase.SETUP or game.flow.phasing != index == first
    side.mines_unfound = sum(
        marks & Mark.SECRET_MINE << index != 0 for marks in game.marks[: draft.board.size]
    )
    if not army.secret_force:
        copy(side.orders, army.guesses[0])
    elif not draft.is_foreign(index):
        side.orders.mission = army.guesses[0].mission


def _read_side(draft: DraftPosition, index: int, entry: Json) -> None:
    side, place = draft.game.sides[index], ("sides", SIDES[index])
    _usual_side(draft, index)
    draft.fill(side, facts.SIDE_TALLIES + facts.SIDE_STATE, entry, place)
    draft.fill(side.orders, facts.TERMS + facts.SUPPLIES, entry, place)
    draft.fill_pack_state(side.shown, packs.SIDE_SHOWN, entry, place)
    draft.fill_pack_state(side.kept, packs.SIDE_KEPT, entry, place, secret=draft.is_foreign(index))
    if "stock" in entry:
        for salvo, name in enumerate(facts.SALVOES):
            side.orders.stock[salvo] = entry["stock"].get(name, 0)
        if "salvoes" not in entry:
            side.orders.salvoes = min(sum(entry["stock"].values()), facts.MOST)
    if "works" in entry or side.deployed:
        for work in Work:
            side.orders.works[work] = entry.get("works", {}).get(facts.WORKS[work], 0)
    for number, mission in enumerate(entry.get("plots", [])):
        side.plots[number].observer = side.plots[number].tank = NONE
        draft.fill(side.plots[number], facts.PLOT, mission, (*place, "plots", number), index)
        side.plot_count += 1
