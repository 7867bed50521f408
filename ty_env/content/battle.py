"""`Battle`, and loading one from an id, a file or a stored document."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from ty_env.content.assembly import assemble, is_file
from ty_env.content.compile.battle_records import Builder, build_records
from ty_env.content.custom.generator import generated_id, generated_scenario
from ty_env.content.field_types import user_path
from ty_env.content.force_eagle.amendments import known_choices
from ty_env.content.maps.model import Map
from ty_env.content.options.choices import chosen, names_files
from ty_env.content.options.rule_packs import check_packs
from ty_env.content.public_battle import unnumbered, with_stand_ins, without_foreign_platoons
from ty_env.content.shipped import fix_for, shipped_id, shipped_scenario, value_at, with_base, with_variant
from ty_env.content.sources import BattleFile, Sources, stored_sources
from ty_env.engine.geometry.precompute import precompute
from ty_env.engine.jit import address_of, items
from ty_env.engine.packs.loading import use_packs
from ty_env.engine.records.addresses import BattleAddresses
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import UMPIRE, Fog
from ty_env.engine.records.fields import Table
from ty_env.engine.records.game import Game
from ty_env.files import ContentError, Origin, keyword, read_yaml, shown

CACHED = 64
"""Battles kept in memory, at about 2 MB each."""

Scenario = str | int | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class Battle:
    """A scenario with its map, forces and options, ready to play. Get one from `load_battle`.

    A battle never changes, and all its games share it. It holds what each side bought or drew in secret, so
    give a player `known_to(side)` instead.

    Attributes:
        id: The scenario's id, or the path of its file.
        title: Its name for people.
        goal: The victory conditions in words.
        packs: The rule packs that the caller chose.
        options: The value of every rule option.
        chosen_options: The options that the caller gave.
        map: The terrain and its named places.
        kind_names: The names of the unit types.
        zone_names: The names of the set-up, goal and exit zones.
        data_hash: A hash of the map, tables, forces, victory conditions and rule options.
    """

    id: str
    title: str
    goal: str = field(repr=False)
    packs: tuple[str, ...]
    options: dict[str, Any] = field(repr=False)
    chosen_options: dict[str, Any]
    map: Map = field(repr=False)
    kind_names: tuple[str, ...] = field(repr=False)
    zone_names: tuple[str, ...] = field(repr=False)
    platoon_names: tuple[tuple[str, ...], ...] = field(repr=False)
    boards: Table[Board] = field(repr=False)
    board: Board = field(repr=False)
    openings: Table[Game] = field(repr=False)
    opening: Game = field(repr=False)
    data_hash: str
    shipped: bool
    """Whether `id`, `packs` and `chosen_options` alone rebuild it."""
    sources: Sources = field(repr=False)

    @property
    def document(self) -> dict[str, Any]:
        """Self-contained plain JSON, from which `battle_from_document` makes the same battle."""
        return dict(json.loads(self.sources.text))

    def for_game(self, seed: int) -> "Battle":
        """The battle that a game with this seed plays: this one, unless it is a size of generated battle."""
        return self

    def known_to(self, viewer: int) -> "Battle":
        """The battle as a side, given by its index, or the umpire knows it.

        Stand-ins replace bought forces, a generated battle has no number, and the enemy's secret variants
        are left out. A game's record fits both battles.
        """
        return self._known[viewer] if viewer != UMPIRE and self._known else self

    @property
    def public(self) -> "Battle":
        """The battle with neither side's secrets, for a player that has no side yet."""
        return self._known[-1] if self._known else self

    @property
    def known_boards(self) -> tuple[Board, Board]:
        """The board as each side knows it. Only secret variants make it differ from `board`."""
        if self.sources.known_to:
            return self.known_to(0).board, self.known_to(1).board
        return self.board, self.board

    @cached_property
    def addresses(self) -> BattleAddresses:
        """For compiled code. Keep the battle for as long as they are in use."""
        addresses = BattleAddresses()
        addresses.board, addresses.opening = address_of(self.board), address_of(self.opening)
        addresses.known_boards[0], addresses.known_boards[1] = map(address_of, self.known_boards)
        return addresses

    @property
    def _known(self) -> tuple["Battle", ...]:
        """For each side and then an onlooker, or empty if the battle has no secret."""
        # Two threads may both build them. The first stays, since `addresses` may point into it.
        if "_built" not in vars(self):
            vars(self).setdefault("_built", self._build_known())
        return vars(self)["_built"]  # type: ignore[no-any-return]

    def _build_known(self) -> tuple["Battle", ...]:
        sources = self.sources
        secrets = (
            sources.known_to,
            any(sources.purchases),
            *(side.platoons for side in sources.scenario.sides),
        )
        if self.board.options.fog == Fog.NONE or not any(secrets):
            return ()
        texts = [
            json.dumps(without_foreign_platoons(unnumbered(with_stand_ins(each)), viewer))
            for viewer, each in enumerate(sources.known_to or [sources] * 3)
        ]
        known = () if texts == [sources.text] * 3 else tuple(map(_from_text, texts))
        if any(_record_shape(each) != _record_shape(self) for each in known):
            raise ContentError(f"{sources.origin}: known_to: has other forces or another map than the battle")
        return known

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_text, (self.sources.text,)

    def __copy__(self) -> "Battle":
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> "Battle":
        return self


def _record_shape(battle: Battle) -> tuple[Any, ...]:
    """What compiled code relies on when it reads one battle's game with another's board."""
    board = battle.board
    return board.width, board.height, board.turns, battle.kind_names, [army.rows for army in board.armies]


def goal_text(sources: Sources) -> str:
    scenario = sources.scenario
    if scenario.outcome:
        return scenario.goal or scenario.outcome.in_words()
    attacker = "The US" if scenario.attacker == "us" else "The Soviet side"
    if not scenario.victory:
        return (
            scenario.goal
            or f"{attacker} attacks, and each side has {scenario.turns} turns for a secret mission."
        )
    goals = " and ".join(goal.in_words() for goal in scenario.victory.goals)
    deadline = "within" if scenario.victory.early else "at the end of"
    return scenario.goal or f"{attacker} must {goals} {deadline} {scenario.turns} turns."


def _battle(sources: Sources, shipped: bool) -> Battle:
    records = build_records(sources)
    if records.board.packed:
        use_packs()
    precompute(items(records.boards), items(records.openings))
    return _described(sources, records, shipped)


def outline(
    scenario: Scenario, packs: Sequence[str] = (), options: Mapping[str, Any] | None = None
) -> Battle:
    """A battle to list or draw, without drawn variants. It cannot be played, and needs no compiled engine."""
    sources = find_sources(scenario, chosen(options), check_packs(packs))
    sources = sources.known_to[-1] if sources.known_to else sources
    return _described(sources, build_records(sources), shipped=False)


def _described(sources: Sources, records: Builder, shipped: bool) -> Battle:
    return Battle(
        id=sources.id,
        title=sources.scenario.title,
        goal=goal_text(sources),
        packs=sources.packs,
        options=sources.rules.model_dump(),
        chosen_options=dict(sources.chosen),
        map=sources.map,
        kind_names=sources.units.names,
        zone_names=records.zone_names,
        platoon_names=tuple(side.platoons.names for side in records.sides),
        boards=records.boards,
        board=records.board,
        openings=records.openings,
        opening=records.game,
        data_hash=sources.data_hash,
        shipped=shipped,
        sources=sources,
    )


def known_id(scenario: Scenario) -> str | None:
    """The proper id of a shipped or generated battle."""
    if isinstance(scenario, os.PathLike):
        return None
    generated = generated_id(str(scenario))
    return "generated.{}.{}".format(*generated) if generated else shipped_id(str(scenario))


def find_sources(scenario: Scenario, choices: dict[str, Any], packs: tuple[str, ...] = ()) -> Sources:
    if id := known_id(scenario):
        generated = generated_id(id)
        data = generated_scenario(*generated) if generated else shipped_scenario(id)
        return _assembled(id, data, id, None, choices, packs)
    name = os.fspath(scenario) if isinstance(scenario, os.PathLike) else str(scenario)
    file, _, variant = (name, "", "") if is_file(Path(name)) or "#" not in name else name.rpartition("#")
    path = user_path(file)
    if not is_file(path) and isinstance(scenario, str | int) and not _looks_like_path(file):
        fix = fix_for(name)
        raise ContentError(f"no scenario {shown(name)}; {fix} (or give 1-8, generated.small.7, or a file)")
    data = with_base(read_yaml(path), path)
    if variant:
        data = with_variant(data, variant, path)
    return _assembled(name, data, f"{path}#{variant}" if variant else path, path.parent, choices, packs)


def _assembled(
    id: str, data: Any, origin: Origin, folder: Path | None, choices: dict[str, Any], packs: tuple[str, ...]
) -> Sources:
    sources = assemble(id, data, origin, folder, choices, packs)
    known = [assemble(id, data, origin, folder, each, packs) for each in known_choices(data, choices, origin)]
    return replace(sources, known_to=tuple(known)) if known else sources


def _looks_like_path(name: str) -> bool:
    return name.casefold().endswith((".yaml", ".yml", ".json")) or "/" in name or "\\" in name


@dataclass(frozen=True)
class _Key:
    """Sources that are equal when their documents are."""

    text: str
    sources: Sources = field(compare=False)


@lru_cache(maxsize=CACHED)
def _by_id(id: str, choices: str, packs: tuple[str, ...]) -> Battle:
    return _battle(find_sources(id, json.loads(choices), packs), shipped=True)


@lru_cache(maxsize=CACHED)
def _by_content(key: _Key) -> Battle:
    return _battle(key.sources, shipped=False)


@lru_cache(maxsize=CACHED)
def _from_text(text: str) -> Battle:
    return battle_from_document(json.loads(text))


def load_battle(
    scenario: Scenario, packs: Sequence[str] = (), options: Mapping[str, Any] | None = None
) -> Battle:
    """Load a scenario with its map, forces and rules. Battles are cached, so loading one again is cheap.

    Args:
        scenario: An id from `scenarios()`, a number from 1 to 8, `generated.<size>.<number>`, or the path of
            a scenario file. Add `#name` to a path for one of that file's variants.
        packs: The names of rule packs. Where two set the same option, the later wins.
        options: Rule options, such as `{"fog": "double_blind"}`. They override the packs and the scenario.

    Returns:
        The battle, which `Game` and the functions of `ty_env.render` take.

    Raises:
        ContentError: The scenario, a pack or an option is unknown, or a file is not valid.
    """
    if not isinstance(scenario, str | int | os.PathLike) or isinstance(scenario, bool):
        raise ContentError(f"a scenario is an id, a number or a path, not {shown(scenario)}")
    names, choices = check_packs(packs), chosen(options)
    if (id := known_id(scenario)) and not names_files(choices):
        return _by_id(id, json.dumps(choices), names)
    sources = find_sources(scenario, choices, names)
    return _by_content(_Key(sources.text, sources))


def battle_from_document(document: Any, origin: str = "battle") -> Battle:
    """Rebuild a battle from plain data, without opening any file that the data names.

    Args:
        document: A `Battle.document`, or a scenario that holds all its own data.
        origin: What to call the data in error messages.

    Returns:
        The battle.

    Raises:
        ContentError: The data is not valid, names a file, or comes from a newer release.
    """
    if keyword(value_at(document, "format")) != keyword(BattleFile.FORMAT.name):
        sources = assemble("custom", with_base(document, origin), origin, None, {})
        return _by_content(_Key(sources.text, sources))
    sources = stored_sources(document, origin)
    if (id := known_id(sources.id)) and not names_files(sources.chosen):
        shipped = _by_id(id, json.dumps(sources.chosen), sources.packs)
        # Reading a generated map back may list its places in another order, and so hash differently.
        if shipped.data_hash == sources.data_hash or shipped.sources.text == json.dumps(document):
            return shipped
    return _by_content(_Key(sources.text, sources))
