"""Unit types and the combat table without a scenario."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ty_env.content.assembly import combat_table, unit_table
from ty_env.content.options import Rules, check_packs, chosen, resolved
from ty_env.content.records import fill_rules, fill_tables
from ty_env.content.units import UnitTable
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


def load_tables(packs: Sequence[str] = (), options: Mapping[str, Any] | None = None) -> Tables:
    """The special rules of RUL-2 are off unless `options` turns them on."""
    check_packs(packs)
    choices = chosen(options)
    rules = resolved(False, Rules(), choices)
    units, boards = unit_table([], choices, rules.t72_restricted), Table(Board, 1)
    fill_tables(boards.items[0], units, combat_table({}, choices), set())
    fill_rules(boards.items[0], rules)
    return Tables(units, boards, boards.items[0])
