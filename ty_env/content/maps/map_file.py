"""The map file: two grids of characters, routes by waypoint, and named places."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from itertools import pairwise
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ty_env.content.maps.grid import Grid
from ty_env.content.maps.model import MAX_LEVEL, SIGNS, Hexsides, Map, Place, PlaceKind, place_key
from ty_env.engine.records.codes import MAX_EDGE, MAX_HEXES, Edge, Terrain
from ty_env.files import ContentError, File, Format, Origin, Where, errors_at, shown, suggestion

MAX_NAME = 60
MAX_PLACES = 200
MAX_STEPS = 8 * MAX_HEXES
"""For the hexes along all roads, or all trails, or in one place, repeats included."""

_TERRAINS = {sign.casefold(): terrain for terrain, sign in enumerate(SIGNS)}
_LEVELS = {".": 0} | {str(level): level for level in range(MAX_LEVEL + 1)}
_EDGES = {edge.name.lower(): edge for edge in Edge}
_SECTIONS: dict[str, PlaceKind] = {
    "towns": "town",
    "hills": "hill",
    "bridges": "bridge",
    "rivers": "river",
    "banks": "area",
    "areas": "area",
}


def _hexes_as_text(value: Any) -> Any:
    """A list of hexes reads like the same hexes in a line."""
    return " ".join(map(str, value)) if isinstance(value, list) else value


Hexes = Annotated[str, BeforeValidator(_hexes_as_text)]


class MapFile(File):
    """One map sheet."""

    FORMAT = Format("ty-env map")
    name: str = Field("", max_length=MAX_NAME)
    """The sheet's name. Scenarios can use it as a zone that covers the whole sheet."""
    terrain: str
    """A line for each row of hexes: `.` clear, `w` woods, `T` town, `~` river. Spaces and letter case do not
    matter, and `#` starts a comment."""
    heights: str | None = None
    """The same rows, with heights from `0` to `3`. A dot is 0."""
    roads: list[Hexes] = Field([])
    """Each road's waypoints, which are joined by straight lines. To lead it off the map, put `north`, `east`,
    `south` or `west` beside an end that lies on that edge."""
    trails: list[Hexes] = Field([])
    """Each trail's waypoints, written as for roads."""
    wadis: list[Hexes] = Field([])
    """Dry gullies, which count under the option `wadis_cliffs`. A line lists the pairs of hexes that they
    separate, as in `0412/0413 0412/0513`. Or it outlines an area, except along the map's edge, as in `around
    0101-1003`."""
    cliffs: list[Hexes] = Field([])
    """Cliffs, written as for wadis."""
    towns: dict[str, Hexes] = Field({})
    """Each town's name and one of its hexes, which stands for all the town hexes joined to it. Or list all
    its hexes."""
    hills: dict[str, Hexes] = Field({})
    """Each hill's name and its summit."""
    bridges: dict[str, Hexes] = Field({})
    """Each bridge's name and its hex. Any river hex that a road or trail crosses is a bridge, even with no
    name."""
    rivers: dict[str, Hexes] = Field({})
    """Each river's name and hexes, written as for towns."""
    banks: dict[str, Hexes] = Field({})
    """Each bank's name and one hex, which stands for all the land that can be reached from it without
    crossing a river."""
    areas: dict[str, Hexes] = Field({})
    """Each area's name and its hexes. Two corners give a rectangle, as in `0101-0432`."""


def map_from_document(data: Any, origin: Origin = "map", where: Where = ()) -> Map:
    """The map that this plain data describes. `where` leads to it, if it is part of a larger file."""
    return _Reader(MapFile.read(data, origin, where), origin, where).read()


class _Reader:
    def __init__(self, file: MapFile, origin: Origin, where: Where) -> None:
        self.file, self.origin, self.where = file, origin, where
        with self.at("terrain"):
            rows = _rows(file.terrain)
            self.grid = _grid(rows)
            self.terrain = _cells(
                self.grid, rows, _TERRAINS, "use . (clear), w (woods), T (town) or ~ (river)"
            )
        self.roads = self.routes("roads", file.roads)
        self.trails = self.routes("trails", file.trails)

    def at(self, *steps: str | int) -> AbstractContextManager[None]:
        return errors_at(self.origin, *self.where, *steps)

    def read(self) -> Map:
        grid, file = self.grid, self.file
        level = (0,) * grid.size
        if file.heights is not None:
            with self.at("heights"):
                level = _cells(grid, _rows(file.heights), _LEVELS, f"use . or a level from 0 to {MAX_LEVEL}")
        layers = self.terrain, level, self.roads, self.trails
        barriers = self.hexsides("wadis", file.wadis), self.hexsides("cliffs", file.cliffs)
        return Map(grid.width, grid.height, *layers, self.places(), file.name, *barriers)

    def hexsides(self, section: str, lines: list[str]) -> Hexsides:
        if len(lines) > MAX_PLACES:
            with self.at(section):
                raise ContentError(f"has more lines than the limit of {MAX_PLACES}; join some")
        found: set[tuple[int, int]] = set()
        for number, line in enumerate(lines):
            with self.at(section, number):
                words = _words(line)
                pairs = (_hexside(self.grid, word) for word in words)
                found.update(_rim(self.grid, words[1:]) if words[:1] == ["around"] else pairs)
        return frozenset(found)

    def routes(self, section: str, routes: list[str]) -> tuple[int, ...]:
        links, steps = [0] * self.grid.size, 0
        for number, route in enumerate(routes):
            with self.at(section, number):
                for start, end in pairwise(self.waypoints(_words(route.replace("-", " ")), links)):
                    path = self.grid.line(start, end)
                    self.grid.lay(links, path)
                    steps += len(path)
                    if steps > MAX_STEPS:
                        raise ContentError(f"the {section} pass the limit of {MAX_STEPS:,} hexes; use fewer")
        return tuple(links)

    def waypoints(self, words: list[str], links: list[int]) -> list[int]:
        """The route's hexes. Its ways off the map go straight into `links`."""
        if len(words) < 2:
            raise ContentError("a route needs two waypoints or more on one line, as in: west 0109 0612")
        ways_out = {end: _edge(words[end]) for end in (0, -1) if words[end].isalpha()}
        inner = words[0 in ways_out : len(words) - (-1 in ways_out)]
        if not inner:
            raise ContentError("the route names no hex; give the edge hexes too, as in: west 0109 2209 east")
        hexes = [self.grid.hex(word) for word in inner]
        for end, edge in ways_out.items():
            if hexes[end] not in self.grid.edge(edge):
                raise ContentError(f"{inner[end]} is not on the {words[end]} edge; add a waypoint that is")
            links[hexes[end]] |= 1 << self.grid.way_out(edge)
        return hexes

    def places(self) -> dict[str, Place]:
        places: dict[str, Place] = {}
        for section, kind in _SECTIONS.items():
            for name, text in getattr(self.file, section).items():
                with self.at(section, name):
                    _check_name(name, places)
                    places[place_key(name)] = Place(name, kind, self.extent(section, _words(text)))
        if self.file.name:
            whole = Place(self.file.name, "area", tuple(range(self.grid.size)))
            places.setdefault(place_key(whole.name), whole)
        return places

    def extent(self, section: str, words: list[str]) -> tuple[int, ...]:
        hexes = _spanned(self.grid, words)
        if section in ("towns", "rivers"):
            wanted = Terrain.TOWN if section == "towns" else Terrain.RIVER
            self.require(hexes, wanted)
            lone = len(words) == 1 and "-" not in words[0]
            return self.grid.patch(hexes[0], lambda hex: self.terrain[hex] == wanted) if lone else hexes
        if section != "areas" and len(hexes) > 1:
            raise ContentError(f"names {len(hexes)} hexes; give just one")
        if section == "bridges":
            self.require(hexes, Terrain.RIVER)
            if not self.roads[hexes[0]] | self.trails[hexes[0]]:
                raise ContentError(f"no road or trail crosses {words[0]}; lead one over it")
        if section == "banks":
            if self.terrain[hexes[0]] == Terrain.RIVER:
                raise ContentError(f"{words[0]} is in the river; name a hex on the bank")
            return self.grid.patch(hexes[0], lambda hex: self.terrain[hex] != Terrain.RIVER)
        return hexes

    def require(self, hexes: tuple[int, ...], wanted: Terrain) -> None:
        for hex in hexes:
            if self.terrain[hex] != wanted:
                found, name = Terrain(self.terrain[hex]).name.lower(), wanted.name.lower()
                raise ContentError(
                    f"{self.grid.label(hex)} is {found}, not {name}; "
                    f"name another hex, or put {SIGNS[wanted]} there in `terrain`"
                )


def _rows(text: str) -> list[str]:
    """Spaces only help the eye, and # starts a comment."""
    rows = (re.sub(r"[\s,;]", "", line.partition("#")[0]) for line in text.splitlines())
    return [row.replace("\N{HORIZONTAL ELLIPSIS}", "...") for row in rows if row]


def _grid(rows: list[str]) -> Grid:
    if len(rows) < 2:
        raise ContentError("a map needs two rows or more; write `terrain: |` and then a line for each row")
    lengths = sorted(map(len, rows))
    grid = Grid(lengths[len(lengths) // 2], len(rows))
    if max(grid.width, grid.height) > MAX_EDGE or grid.size > MAX_HEXES or grid.width < 2:
        raise ContentError(
            f"{grid.width} columns by {grid.height} rows is past the limits; "
            f"use 2 to {MAX_EDGE} of each, and at most {MAX_HEXES:,} hexes"
        )
    return grid


def _cells(grid: Grid, rows: list[str], meanings: Mapping[str, int], fix: str) -> tuple[int, ...]:
    if len(rows) != grid.height:
        raise ContentError(f"has {len(rows)} rows, but `terrain` has {grid.height}; make them equal")
    for number, row in enumerate(rows, 1):
        for column, sign in enumerate(row[: grid.width], 1):
            if sign.casefold() not in meanings:
                raise ContentError(f"row {number}, column {column} holds {shown(sign)}; {fix}")
        if len(row) != grid.width:
            raise ContentError(f"row {number} has {len(row)} hexes; give it {grid.width}, like the others")
    return tuple(meanings[sign.casefold()] for row in rows for sign in row)


def _words(text: str) -> list[str]:
    spaced = " ".join(re.sub("[,;]", " ", text).casefold().split())
    return re.sub(" ?[-\N{EN DASH}] ?", "-", re.sub(" ?/ ?", "/", spaced)).split()


def _edge(word: str) -> Edge:
    if word not in _EDGES:
        raise ContentError(f"{shown(word)} is neither a hex nor an edge; {suggestion(word, _EDGES)}")
    return _EDGES[word]


def _spanned(grid: Grid, words: list[str]) -> tuple[int, ...]:
    hexes: list[int] = []
    for word in words:
        corners = [grid.hex(label) for label in word.split("-", 1)]
        hexes += grid.rectangle(corners[0], corners[-1])
        if len(hexes) > MAX_STEPS:
            raise ContentError(f"names more hexes than the limit of {MAX_STEPS:,}; leave out the repeats")
    if not hexes:
        raise ContentError("names no hex; give one, as in 0412")
    return tuple(sorted(set(hexes)))


def _hexside(grid: Grid, word: str) -> tuple[int, int]:
    if word.count("/") != 1:
        raise ContentError(
            f"{shown(word)} is not a hexside; give the two hexes on either side, as in 0412/0413"
        )
    low, high = sorted(map(grid.hex, word.split("/")))
    if high not in grid.around(low):
        raise ContentError(f"the hexes of {word} do not touch; give two neighbours")
    return low, high


def _rim(grid: Grid, words: list[str]) -> set[tuple[int, int]]:
    inside = set(_spanned(grid, words))
    return {(min(a, b), max(a, b)) for a in inside for b in grid.around(a) if b not in inside}


def _check_name(name: str, places: Mapping[str, Place]) -> None:
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise ContentError(f"give the place a name of 1 to {MAX_NAME} printable characters")
    if place_key(name) in places:
        raise ContentError(f"another place is called {shown(places[place_key(name)].name)}; rename one")
    if len(places) == MAX_PLACES:
        raise ContentError(f"more places than the limit of {MAX_PLACES}; name fewer")
