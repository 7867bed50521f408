"""What a side is told once, before a battle: the goals, forces, map, unit values and rules."""

from collections.abc import Iterator, Mapping
from typing import Any

from ty_env.content import Battle
from ty_env.content.scenario.victory_terms import Term, VictoryTerms
from ty_env.content.summary import summary
from ty_env.engine.records.codes import MAX_UNITS, NONE, Mission, Status
from ty_env.engine.records.game import Game
from ty_env.notation.positions import facts
from ty_env.notation.words import SALVO_WORDS
from ty_env.platoons import platoons_of
from ty_env.terms import SIDES
from ty_env.text import places, rules
from ty_env.text.battle_info import battle_info
from ty_env.text.plain_text import MAP_KEY, grid
from ty_env.text.situation import counted
from ty_env.text.wording import MISSIONS, SIDE_NAMES, as_text, spaced


def briefing_text(battle: Battle, record: Game, side: int) -> str:
    """`battle` is as that side knows it. Of `record`, only the side's own units and orders are read."""
    listed = summary(battle)["sides"]
    sections = {
        "Goals": _goals(battle, record, side),
        "Your forces": _own_forces(battle, record, side, listed[SIDES[side]]),
        "Enemy forces": _listed_forces(battle, 1 - side, listed[SIDES[1 - side]]),
        "Map": _map(battle),
        "Unit values": rules.unit_values(battle, _kinds(battle, record, side)),
        "Combat table": rules.combat_table(battle.board),
        "Rules": rules.rules(battle, side),
    }
    role = "attacks" if side == battle.board.attacker else "defends"
    lines = [f"{battle.title}. You command the {SIDE_NAMES[SIDES[side]]} side, which {role}."]
    for title, section in sections.items():
        lines += ["", f"## {title}", *section]
    return as_text(lines)


def _goals(battle: Battle, record: Game, side: int) -> Iterator[str]:
    info = battle_info(battle)
    yield battle.goal
    if mission := record.sides[side].orders.mission:
        yield f"Your secret mission. {MISSIONS[Mission(mission).name.lower()]}"
        yield "If both sides fulfil their missions, the one that left more of its budget unspent wins."
    yield from victory_terms(battle)
    yield f"The battle lasts {info.turns} turns."
    for caption, zones in (("Objective", info.objectives), ("Exit", info.exits)):
        for zone in zones:
            yield f"{caption} [{zone.name}]: {places.extent(battle.map, zone.hexes)}"


def victory_terms(battle: Battle) -> Iterator[str]:
    """The exact terms behind `battle.goal`, with each zone's name in square brackets."""
    scenario = battle.sources.scenario
    if scenario.victory:
        # A scenario's own sentence may leave out a term, or be older than a variant's change to one.
        when = "as soon as it can" if scenario.victory.early else "if, at the end, it has managed to"
        yield f"The attacker wins {when} {' and '.join(goal.in_words() for goal in scenario.victory.goals)}."
        if demolition := scenario.victory.demolition:
            yield f"The defender wins if its unit {demolition.by} blows the bridge at [{demolition.at}]."
    if scenario.outcome:
        yield from _terms(scenario.outcome, battle.goal)


def _terms(outcome: VictoryTerms, told: str) -> Iterator[str]:
    yield from [outcome.in_words()] * (outcome.in_words() != told)
    for name, terms in zip(SIDE_NAMES.values(), outcome.sides, strict=True):
        if terms.draws:
            needs = " and ".join(" or ".join(term.in_words() for term in each.any) for each in terms.draws)
            yield f"For a draw, the {name} side must {needs}."
        yield from (f"{name} points: {points_in_words(term)}" for term in terms.points)


def points_in_words(term: Term) -> str:
    units = " and ".join(term.types) or "units"
    if not term.table:
        return f"{term.bonus} to " + (
            f"give up {' and '.join(term.transfer)}" if term.transfer else term.in_words()
        )
    measure = f"the northernmost row, from 0, with at most {term.line} enemy {units} on it or south of it"
    if term.exits:
        measure = f"the {SIDE_NAMES[term.exits]} {units} that exit through [{term.through}]"
        measure += f", twice if by {term.double_until}" * bool(term.double_until)
    return f"by {measure}: " + ", ".join(f"{points} from {least}" for least, points in term.table.items())


def _own_forces(battle: Battle, record: Game, side: int, listed: Mapping[str, Any]) -> Iterator[str]:
    units, orders = record.units[side * MAX_UNITS : (side + 1) * MAX_UNITS], record.sides[side].orders
    for platoon in platoons_of(battle, record, side):
        members = [units[row] for row in platoon.rows if units[row].status != Status.ABSENT]
        if members:
            yield f"- {platoon.name}: {counted(battle.kind_names[unit.kind] for unit in members)}"
    for force in listed.get("forces", ()):
        drawn = f" ({force['draw']} drawn from {_types(force)})" if force["draw"] else ""
        yield f"The force {force['name']!r}{drawn} {_start(battle, side, force)}."
    yield from _edge_and_waves(battle, side, listed)
    if orders.breaking > 0:
        yield f"Morale: hesitates at {orders.hesitation} points lost, breaks at {orders.breaking}."
    yield from _artillery(
        orders.batteries, orders.salvoes, dict(zip(facts.SALVOES, orders.stock, strict=True))
    )


def _listed_forces(battle: Battle, side: int, listed: Mapping[str, Any]) -> Iterator[str]:
    """What the scenario prints, which both players may read."""
    if listed["bought"]:
        yield "The enemy bought its force and chose its mission. The briefing does not list them."
    for force in listed.get("forces", ()):
        drawn = f"{force['draw']} drawn in secret from " if force["draw"] else ""
        yield f"- {drawn}{_types(force)}. It {_start(battle, side, force)}."
    yield from _edge_and_waves(battle, side, listed)
    if (morale := listed.get("morale")) and not battle.board.armies[side].drawn_morale:
        yield f"Morale: hesitates at {morale['hesitation']} points lost, breaks at {morale['break']}."
    if artillery := listed.get("artillery"):
        yield from _artillery(artillery["batteries"], artillery["limit"], artillery["salvoes"])
    if works := listed.get("works"):
        yield "Works: " + ", ".join(f"{number} {spaced(name)}" for name, number in works.items()) + "."


def _types(force: Mapping[str, Any]) -> str:
    return ", ".join(f"{len(ids)} {name}" for name, ids in force["units"].items())


def _start(battle: Battle, side: int, force: Mapping[str, Any]) -> str:
    spec, packs = battle.sources.scenario.sides[side].forces[force["name"]], battle.board.packs
    rolls = force["start"].startswith("arrives") and not (packs.air_points or packs.station_time)
    start = "flies in" if force["start"].startswith("arrives") and not rolls else str(force["start"])
    when = f" from {'turn ' * isinstance(spec.arrives, int)}{spec.arrives}" if spec.arrives else ""
    return start + when + f", on a roll of {' or '.join(map(str, spec.joins_on))}" * bool(spec.joins_on)


def _edge_and_waves(battle: Battle, side: int, listed: Mapping[str, Any]) -> Iterator[str]:
    if listed["bought"]:
        zone = battle.sources.scenario.sides[side].set_up or f"{listed['edge']} half"
        yield f"It sets up: {zone}."
    if (waves := battle.board.armies[side].waves) > 1:
        yield f"It comes in up to {waves} waves. When one breaks, the next sets up at full strength."


def _artillery(batteries: int, limit: int | None, stock: Mapping[str, int]) -> Iterator[str]:
    if batteries and any(stock.values()):
        salvoes = ", ".join(f"{left} {SALVO_WORDS.get(name, name)}" for name, left in stock.items() if left)
        cap = f", at most {limit} in all" * (limit is not None and limit < sum(stock.values()))
        yield f"Artillery: {batteries} {'batteries' if batteries > 1 else 'battery'}, salvoes {salvoes}{cap}."


def _map(battle: Battle) -> Iterator[str]:
    map = battle.map
    yield from (*MAP_KEY, *grid(map, {}))
    if named := places.landmarks(map):
        yield "Places: " + "; ".join(f"{it.name} {map.label(places.middle(map, it.hexes))}" for it in named)
    areas = [it for it in map.places.values() if it not in named and len(it.hexes) < map.size]
    yield from (f"{it.name} ({it.kind}): {places.extent(map, it.hexes)}" for it in areas)
    yield from map.barrier_lines()


def _kinds(battle: Battle, record: Game, side: int) -> list[int]:
    """The side's own unit types, and then all that the enemy may have."""
    board, enemy = battle.board, battle.board.armies[1 - side]
    own = [unit.kind for unit in record.units[side * MAX_UNITS : side * MAX_UNITS + board.armies[side].rows]]
    printed = [unit.kind for unit in enemy.pool[: enemy.pool_size]]
    others = range(board.kind_count) if enemy.secret_force else printed
    return [kind for kind in dict.fromkeys([*own, *others]) if kind != NONE]
