"""Expanding a scenario's formations and lists of IDs into single counters."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from ty_env.content.field_types import DATA, PACK_DATA, SIDES, look_up
from ty_env.content.scenario.scenario_file import FormationsFile, Roster, ScenarioFile
from ty_env.content.units.unit_table import DUMMY, UnitTable
from ty_env.engine.records.codes import MAX_UNITS
from ty_env.files import Origin, Where, content_error, read_yaml, shown

COMPANY = ("01", "11", "12", "13", "21", "22", "23", "31", "32", "33")
"""RUL-53: the endings of the IDs in a Soviet company."""
TOO_MANY = f"more counters than the limit of {MAX_UNITS} a side; list fewer"

_JOINING_WORDS = re.compile("AND|OR|PLUS|WITH|WITHOUT|EXCEPT|BUT|TO|THRU|THROUGH|FROM|OF|THE|EACH|ETC")
"""Never IDs. Any other word in capitals, such as TANK or ONE, is an ID that stored scenarios may use."""
_QUANTITIES = re.compile(
    "ZERO|ONE|TWO|THREE|FOUR|FIVE|SIX|SEVEN|EIGHT|NINE|TEN|ELEVEN|TWELVE|[A-Z]+TEEN|TWENTY|THIRTY|DOZEN|PAIR"
    "|ALL|ANY|BOTH|SOME|FEW|MANY|SEVERAL|NONE|NIL|NO|YES|(TANK|UNIT|VEHICLE|SQUAD|PLATOON|SECTION)S"
)
_COUNT = re.compile("[0-9]{1,2}[xX]|x[0-9]|[0-9]{1,2}[a-z]{3,}|[0-9][eE][0-9]")
_PRINTED_NAMES = ("AVLB", "RADAR")


@dataclass(frozen=True)
class Counter:
    type: str
    label: str
    """Empty if the file gave a count."""
    formation: tuple[str, int] | None = None
    """The formation that listed it, and that one's place in the roster."""


@cache
def shipped_formations() -> dict[str, dict[str, str]]:
    paths = DATA / "formations.yaml", PACK_DATA / "formations.yaml"
    files = (FormationsFile.read(read_yaml(path), path) for path in paths)
    return {name: units for file in files for name, units in file.formations.items()}


def labels(text: str, origin: Origin, where: Where) -> list[str]:
    """The IDs in `Y66 Y21-Y24`; for a count such as `4`, so many empty ones."""
    if re.fullmatch("0|[1-9][0-9]?", text):
        return [""] * int(text)
    found: list[str] = []
    for word in re.findall(r"[^\s,;]+", re.sub(" ?[-\u2013] ?| TO ", "-", text.upper())):
        span = _span(*word.split("-", 1)) if "-" in word else [word]
        if not span:
            fix = "write one like Y21-Y24, 111-113 or 101-133, or a count such as 4"
            raise content_error(origin, where, f"{shown(word)} is not a range of IDs; {fix}")
        if not re.fullmatch("(?![0-9]{1,2}$)[A-Z0-9]{1,8}", span[-1]):
            fix = "use up to 8 letters and digits, or at least 3 digits, as in 001"
            raise content_error(origin, where, f"{shown(word)} is not an ID; {fix}")
        found += span
        if len(found) > MAX_UNITS:
            raise content_error(origin, where, TOO_MANY)
    return found


def refuse_words_as_ids(scenario: ScenarioFile, origin: Origin) -> None:
    """`M1: three` or `Y21 and Y22` would field a tank called THREE or AND.

    This is apart from `labels`, since a saved game keeps the IDs that it was played with.
    """
    lists: list[tuple[Where, Mapping[str, str]]]
    lists = [(("formations", name), units) for name, units in scenario.formations.items()]
    for side, spec in zip(SIDES, scenario.sides, strict=True):
        for name, force in spec.forces.items():
            where = (side, "forces", name)
            lists.append(((*where, "units"), force.units))
            lists += [((*where, "lots", index, "units"), lot.units) for index, lot in enumerate(force.lots)]
    for place, units in lists:
        for kind, text in units.items():
            for word in re.findall(r"[^\s,;]+", re.sub(r"(?i)(?<=\d) to (?=\w*\d)", "-", text)):
                if _is_ordinary(word):
                    fix = (
                        "write IDs like Y21 Y22 or Y21-Y24, or a count like 3 (a name begins with a capital)"
                    )
                    raise content_error(origin, (*place, kind), f"{shown(word)} is a word, not an ID; {fix}")


def _is_ordinary(word: str) -> bool:
    if not word.isalpha():
        return bool(_COUNT.fullmatch(word))
    if _JOINING_WORDS.fullmatch(word.upper()):
        return True
    if not word.isupper() and _QUANTITIES.fullmatch(word.upper()):
        return True
    return word.islower() and word.upper() not in _PRINTED_NAMES and bool(re.search("(?i)[aeiou]", word))


def _span(first: str, last: str) -> list[str]:
    start, end = (re.fullmatch("([A-Z]{0,7})([0-9]{1,3})", label) for label in (first, last))
    if not start or not end or start[1] != end[1] or len(first) != len(last) or first > last:
        return []
    run = [f"{start[1]}{number:0{len(start[2])}}" for number in range(int(start[2]), int(end[2]) + 1)]
    if start[1] or (len(first) == 3 and first[:2] == last[:2]):
        return run
    return [label for label in run if label[1:] in COMPANY] if {first[1:], last[1:]} <= {*COMPANY} else []


@dataclass(frozen=True)
class Rosters:
    """Reads rosters with one table of types and one set of formations."""

    table: UnitTable
    formations: Mapping[str, Mapping[str, str]]
    origin: Origin

    def counters(self, roster: Roster, where: Where) -> list[Counter]:
        found: list[Counter] = []
        for index, name in enumerate(roster.formations):
            place = (*where, "formations", index)
            known = look_up(name, self.formations, f"no formation {name!r}", self.origin, place)
            listed = self._units(self.formations[known], ("formations", known))
            found += (replace(counter, formation=(known, index)) for counter in listed)
            if len(found) > 2 * MAX_UNITS:
                raise content_error(self.origin, (*where, "formations"), TOO_MANY)
        for label in labels(roster.without or "0", self.origin, (*where, "without")):
            if not label or all(counter.label != label for counter in found):
                fault = f"these formations hold no {label or roster.without!r}; name only IDs that they hold"
                raise content_error(self.origin, (*where, "without"), fault)
            found = [counter for counter in found if counter.label != label]
        found += self._units(roster.units, (*where, "units"))
        return found + [Counter(DUMMY, "") for _ in range(roster.dummies)]

    def _units(self, units: Mapping[str, str], where: Where) -> Iterator[Counter]:
        for name, ids in units.items():
            kind = DUMMY if name.casefold() == DUMMY else self.table.find(name, self.origin, (*where, name))
            yield from (Counter(kind, label) for label in labels(ids, self.origin, (*where, name)))
