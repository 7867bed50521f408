"""Unit types and the combat table without a scenario."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ty_env.content.assembly import combat_table, first_units, unit_table
from ty_env.content.compile.battle_records import fill_rules, fill_tables
from ty_env.content.options.choices import chosen
from ty_env.content.options.rule_packs import check_packs, resolve_rules
from ty_env.content.units.pack_units import without_unused_types
from ty_env.content.units.unit_table import UnitTable
from ty_env.engine.records.board import Board
from ty_env.engine.records.fields import Table


@dataclass(frozen=True)
class Tables:
    """A board that holds only kinds, the combat table and options. It is the caller's to change."""

    units: UnitTable
    boards: Table[Board]
    board: Board

    def kind(self, name: str) -> int:
        """The index in `board.kinds` of a type, however it is spelt."""
        return self.units.names.index(self.units.find(name))


def load_tables(
    packs: Sequence[str] = (), options: Mapping[str, Any] | None = None, types: Sequence[str] = ()
) -> Tables:
    """The special rules of RUL-2 are off unless `options` turns them on. Of the types that packs add, the
    board holds only `types`."""
    names, choices = check_packs(packs), chosen(options)
    rules = resolve_rules(False, "", (names, choices))
    every = unit_table(first_units(rules, bool(names)), [], choices, rules.t72_restricted)
    units, boards = without_unused_types(every, [every.find(name) for name in types]), Table(Board, 1)
    fill_tables(boards.items[0], units, combat_table({}, choices), set())
    fill_rules(boards.items[0], rules)
    return Tables(units, boards, boards.items[0])
