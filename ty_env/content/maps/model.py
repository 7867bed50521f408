"""A map in memory, and the document that stores it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ty_env.content.maps.grid import Grid, opposite
from ty_env.engine.records.codes import NONE, Edge
from ty_env.files import ContentError, shown, suggestion

PlaceKind = Literal["town", "hill", "bridge", "river", "area"]
Hexsides = frozenset[tuple[int, int]]
"""Each as the two hexes that it parts, the lower first."""

SIGNS = ".wT~"
"""By `Terrain`."""
MAX_LEVEL = 3


@dataclass(frozen=True)
class Place:
    """A name that scenarios can use. A hill's one hex is its summit."""

    name: str
    kind: PlaceKind
    hexes: tuple[int, ...]


def place_key(name: str) -> str:
    return " ".join(name.casefold().split())


@dataclass(frozen=True)
class Map(Grid):
    """A hex map with its terrain and named places. Each tuple has one entry for each hex, row by row.

    Attributes:
        terrain: The `Terrain` of each hex.
        level: Its height, from 0 to 3.
        roads: A bit for each direction in which a road leaves the hex, even off the map.
        trails: The same for trails.
        places: The named places, by their names in lower case.
        name: The name of the sheet, if it has one.
        wadis: The hexsides that are wadis.
        cliffs: The hexsides that are cliffs.
    """

    terrain: tuple[int, ...] = field(repr=False)
    level: tuple[int, ...] = field(repr=False)
    roads: tuple[int, ...] = field(repr=False)
    trails: tuple[int, ...] = field(repr=False)
    places: dict[str, Place] = field(repr=False, hash=False)
    name: str = ""
    wadis: Hexsides = field(default=frozenset(), repr=False)
    cliffs: Hexsides = field(default=frozenset(), repr=False)

    def is_routed(self, hex: int, other: int) -> bool:
        """Whether a road or trail crosses the hexside between two hexes."""
        return bool((self.roads[hex] | self.trails[hex]) >> self.neighbours[hex].index(other) & 1)

    def barrier_lines(self) -> list[str]:
        """The wadis and cliffs that no route crosses, in words."""
        lines = []
        for title, hexsides in (("Wadis", self.wadis), ("Cliffs", self.cliffs)):
            shut = ["/".join(map(self.label, pair)) for pair in sorted(hexsides) if not self.is_routed(*pair)]
            lines += [f"{title} between: {' '.join(shut)}"] * bool(shut)
        return lines

    def place(self, name: str) -> Place:
        """In any letter case."""
        if place_key(name) not in self.places:
            known = [place.name for place in self.places.values()]
            raise ContentError(f"the map has no place called {shown(name)}; {suggestion(name, known)}")
        return self.places[place_key(name)]

    def to_document(self) -> dict[str, Any]:
        """Write the map as plain data.

        Returns:
            The contents of a map file. Saved as JSON or YAML, it loads as an equal map.
        """
        document: dict[str, Any] = {
            "format": "ty-env map",
            "version": 1,
            "name": self.name,
            "terrain": self._rows([SIGNS[terrain] for terrain in self.terrain]),
            "heights": self._rows([str(level or ".") for level in self.level]),
            "roads": self._routes(self.roads),
            "trails": self._routes(self.trails),
        }
        for key, hexsides in (("wadis", self.wadis), ("cliffs", self.cliffs)):
            if hexsides:
                document[key] = [" ".join("/".join(map(self.label, pair)) for pair in sorted(hexsides))]
        implied = Place(self.name, "area", tuple(range(self.size)))
        for place in self.places.values():
            if place != implied:
                document.setdefault(place.kind + "s", {})[place.name] = self._spans(place)
        return document

    def _rows(self, signs: list[str]) -> str:
        rows = (signs[row * self.width : (row + 1) * self.width] for row in range(self.height))
        return "".join(" " * (row % 2) + " ".join(cells) + "\n" for row, cells in enumerate(rows))

    def _routes(self, links: tuple[int, ...]) -> list[str]:
        left = list(links)
        ends_first = sorted(range(self.size), key=lambda hex: (links[hex].bit_count() % 2 == 0, hex))
        routes = []
        for start in ends_first:
            while left[start]:
                onward, back = self._follow(left, start), self._follow(left, start)
                routes.append(" ".join([*reversed(back), self.label(start), *onward]))
        return routes

    def _follow(self, left: list[int], hex: int) -> list[str]:
        """Use up the links from this hex to a dead end or an edge, and name the hexes on the way."""
        words: list[str] = []
        while left[hex]:
            direction = left[hex].bit_length() - 1
            left[hex] &= ~(1 << direction)
            hex = self.neighbour(hex, direction)
            if hex == NONE:
                return [*words, next(edge.name.lower() for edge in Edge if self.way_out(edge) == direction)]
            left[hex] &= ~(1 << opposite(direction))
            words.append(self.label(hex))
        return words

    def _spans(self, place: Place) -> str:
        runs: list[list[int]] = []
        for hex in place.hexes:
            if runs and runs[-1][1] == hex - 1 and hex % self.width:
                runs[-1][1] = hex
            else:
                runs.append([hex, hex])
        if place.kind in ("town", "river") and len(place.hexes) == 1:
            # A lone label would stand for all the like hexes that touch it.
            return "-".join(map(self.label, runs[0]))
        return " ".join("-".join(map(self.label, dict.fromkeys(run))) for run in runs)
