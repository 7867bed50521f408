"""A position while it is being read into a game record and checked."""

from collections.abc import Iterable, Mapping
from typing import Any

from ty_env.content import Battle, ContentError
from ty_env.engine.records.blanks import blank_flow, blank_side, blank_unit
from ty_env.engine.records.codes import MAX_UNITS, Status
from ty_env.engine.records.game import Game
from ty_env.files import Origin, content_error, errors_at, keyword
from ty_env.notation import words
from ty_env.notation.positions.defaults import is_foreign
from ty_env.notation.positions.facts import Fact
from ty_env.notation.positions.writing import naming
from ty_env.terms import SIDES

Place = tuple[str | int, ...]


class DraftPosition:
    def __init__(self, battle: Battle, viewer: int, origin: Origin) -> None:
        self.battle, self.board, self.viewer, self.origin = battle, battle.board, viewer, origin
        self.game = Game()
        self.places: dict[int, Place] = {}
        """Where in the position each unit stands, by index."""
        blank_flow(self.game.flow)
        for side in range(2):
            blank_side(self.game.sides[side])
            for row in range(self.board.armies[side].rows):
                unit = self.game.units[side * MAX_UNITS + row]
                blank_unit(unit, side, row)
                if self.is_foreign(side):
                    unit.status, unit.anonymous = Status.UNKNOWN, True

    def is_foreign(self, side: int) -> bool:
        return is_foreign(self.battle, self.viewer, side)

    def fault(self, place: Place, message: str) -> ContentError:
        return content_error(self.origin, place, message)

    def name(self, index: int) -> dict[str, Any]:
        unit = self.game.units[index]
        return naming(self.battle, index % MAX_UNITS, unit.kind, unit.label)

    def unit_fault(self, index: int, message: str, *key: str) -> ContentError:
        return self.fault((*self.places[index], *key), f"{words.called(self.name(index))} {message}")

    def fill(
        self,
        record: Any,
        table: Iterable[Fact],
        data: Mapping[str, Any],
        place: Place,
        side: int | None = None,
    ) -> None:
        """Set the fields whose keys are given. References to a friend look among the units of `side`."""
        for fact in table:
            if fact.key in data:
                with errors_at(self.origin, *place, fact.key):
                    setattr(record, fact.name, fact.form.read(self, data[fact.key], side))

    def fill_pack_state(
        self, record: Any, table: Iterable[Fact], data: Mapping[str, Any], place: Place, secret: bool = False
    ) -> None:
        for fact in table:
            if fact.key in data and (secret or not self.board.packed):
                fault = "the viewer cannot know it" if secret else "belongs to a rule pack, and none is on"
                raise self.fault((*place, fact.key), f"{fault}; remove it")
        self.fill(record, table, data, place)

    def find(self, reference: Any, side: int | None) -> int:
        wanted = {key: keyword(value) for key, value in reference.items() if key != "side"}
        sides = {0, 1} if side is None else {side}
        sides &= {SIDES.index(reference["side"])} if "side" in reference else {0, 1}
        if len(sides) == 1 and set(wanted) == {"row"} and wanted["row"] < self.board.armies[min(sides)].rows:
            index: int = min(sides) * MAX_UNITS + wanted["row"]
            if self.game.units[index].status != Status.ABSENT:
                return index
        found = [
            index
            for index in self.places
            if index // MAX_UNITS in sides
            and self.game.units[index].status != Status.ABSENT
            and all(keyword(self.name(index).get(key)) == value for key, value in wanted.items())
        ]
        if len(found) != 1:
            count = f"{len(found)} units fit" if found else "no unit fits"
            raise ContentError(f"{count} {reference}; name one of `units` by its side, id and type")
        return found[0]
