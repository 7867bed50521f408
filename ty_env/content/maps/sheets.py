"""Loading shipped map sheets and users' map files, and joining sheets edge to edge."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

from ty_env.content.field_types import DATA
from ty_env.content.maps.grid import Grid, opposite
from ty_env.content.maps.map_file import MAX_NAME, MAX_PLACES, map_from_document
from ty_env.content.maps.model import Hexsides, Map, Place, place_key
from ty_env.engine.records.codes import MAX_EDGE, MAX_HEXES, NONE
from ty_env.files import ContentError, read_yaml, shown

_SHEETS = DATA / "maps"
SHEET_NAME = re.compile(r"(?:map[\s_-]*)?([0-9]{1,4})", re.IGNORECASE)


def load_map(name_or_path: int | str | os.PathLike[str]) -> Map:
    """A shipped sheet (1, "map 1" or "map_1"), or a map file."""
    if isinstance(name_or_path, os.PathLike):
        return _read(Path(name_or_path))
    named = SHEET_NAME.fullmatch(str(name_or_path).strip())
    return _sheet(int(named[1])) if named else _read(Path(str(name_or_path)))


def _read(path: Path) -> Map:
    return map_from_document(read_yaml(path), path)


@cache
def _sheet(number: int) -> Map:
    path = _SHEETS / f"map_{number}.yaml"
    if not path.exists():
        names = ", ".join(sorted(sheet.stem.replace("_", " ") for sheet in _SHEETS.glob("map_*.yaml")))
        raise ContentError(f"there is no map {number}; choose from {names}, or give the path of a map file")
    return _read(path)


def join(rows: Sequence[Sequence[Map]]) -> Map:
    """Sheets laid edge to edge: the northern row first, each from west to east.

    A route that meets none across a seam ends there. A name used again gets a number, as in "Lemm (2)".
    """
    grid = _layout(rows)
    sheets = [sheet for row in rows for sheet in row]
    if len(sheets) == 1:
        return sheets[0]
    terrain, level, roads, trails = ([0] * grid.size for _ in range(4))
    places: dict[str, Place] = {}
    wadis: Hexsides = frozenset()
    cliffs: Hexsides = frozenset()
    for sheet, moved in zip(sheets, _positions(rows, grid), strict=True):
        wadis |= {(moved[a], moved[b]) for a, b in sheet.wadis}
        cliffs |= {(moved[a], moved[b]) for a, b in sheet.cliffs}
        for old, new in enumerate(moved):
            terrain[new], level[new] = sheet.terrain[old], sheet.level[old]
            roads[new], trails[new] = sheet.roads[old], sheet.trails[old]
        for place in sheet.places.values():
            name = _unused(place.name, places)
            places[place_key(name)] = replace(
                place, name=name, hexes=tuple(moved[old] for old in place.hexes)
            )
    if len(places) > MAX_PLACES:
        raise ContentError(f"the maps name {len(places)} places, past the limit of {MAX_PLACES}; name fewer")
    layers = tuple(terrain), tuple(level), _met(grid, roads), _met(grid, trails)
    return Map(grid.width, grid.height, *layers, places, wadis=wadis, cliffs=cliffs)


def _layout(rows: Sequence[Sequence[Map]]) -> Grid:
    if not rows or not all(rows):
        raise ContentError("a layout needs at least one map in each of its rows")
    grid = Grid(sum(sheet.width for sheet in rows[0]), sum(row[0].height for row in rows))
    for number, row in enumerate(rows, 1):
        if len({sheet.height for sheet in row}) > 1:
            heights = shown([sheet.height for sheet in row])
            raise ContentError(f"maps side by side have {heights} rows; give them the same number")
        if (width := sum(sheet.width for sheet in row)) != grid.width:
            raise ContentError(
                f"row {number} of the layout is {width} hexes wide; make it {grid.width}, like row 1"
            )
        if row[0].height % 2 and number < len(rows):
            raise ContentError(
                f"a map with another to its south has {row[0].height} rows; give it an even number"
            )
    if max(grid.width, grid.height) > MAX_EDGE or grid.size > MAX_HEXES:
        raise ContentError(
            f"the maps make {grid.width} columns by {grid.height} rows; "
            f"keep to {MAX_EDGE} of each, and at most {MAX_HEXES:,} hexes"
        )
    return grid


def _positions(rows: Sequence[Sequence[Map]], grid: Grid) -> list[list[int]]:
    """For each sheet, where each of its hexes lies on the whole."""
    positions, top = [], 0
    for row in rows:
        corner = top * grid.width
        for sheet in row:
            positions.append(
                [corner + y * grid.width + x for y in range(sheet.height) for x in range(sheet.width)]
            )
            corner += sheet.width
        top += row[0].height
    return positions


def _unused(name: str, places: dict[str, Place]) -> str:
    numbered = (name if n == 1 else f"{name[: MAX_NAME - 7]} ({n})" for n in count(1))
    return next(choice for choice in numbered if place_key(choice) not in places)


def _met(grid: Grid, links: list[int]) -> tuple[int, ...]:
    """Without the links that a neighbour does not return."""

    def kept(hex: int, direction: int) -> bool:
        other = grid.neighbour(hex, direction)
        return other == NONE or bool(links[other] >> opposite(direction) & 1)

    return tuple(
        bits and sum(bits & 1 << d for d in range(6) if kept(hex, d)) for hex, bits in enumerate(links)
    )
