"""Generating a map from a number: a river valley, wooded ridges, and villages joined by roads."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from operator import index

from ty_env.content.maps.grid import Grid
from ty_env.content.maps.landscape_tools import SPAN, cheapest, distances, noise, threshold
from ty_env.content.maps.model import Map, Place, PlaceKind, place_key
from ty_env.content.portable_random import PortableRandom
from ty_env.engine.records.codes import MAX_EDGE, MAX_HEXES, Edge, Terrain
from ty_env.files import ContentError

MIN_EDGE = 12

_VALLEY = 6
"""Hexes from the river to the valley's rim."""
_STEMS = (
    "Alten Birken Buchen Eichen Erlen Falken Fichten Hasel Hirsch Hohen Kirch Lichten Linden Neuen Ober "
    "Raben Rosen Roten Sand Stein Tannen Unter Weiden Wolfs"
)
_ENDINGS = ("au", "bach", "born", "dorf", "feld", "hagen", "hausen", "heim", "rode", "stedt", "tal")
_RIVERS = ("Aue", "Elz", "Haune", "Lauter", "Milz", "Nesse", "Rodach", "Schwarza", "Ulster", "Wiera")


def landscape(width: int, height: int, number: int) -> Map:
    """Generate a map with ridges, woods, villages, roads and usually a river.

    The west and east halves each hold one to four villages and as many named summits.

    Args:
        width: The number of columns, from 12 to 99.
        height: The number of rows, from 12 to 99.
        number: Which map to make, from 0 up. The same arguments give the same map on every machine.

    Returns:
        The map. Its `to_document()` gives the contents of a map file.

    Raises:
        ContentError: The size is out of range or over 3,072 hexes, or the number is negative.
        TypeError: An argument is not a whole number.
    """
    width, height, number = index(width), index(height), index(number)
    if min(width, height) < MIN_EDGE or max(width, height) > MAX_EDGE or width * height > MAX_HEXES:
        raise ContentError(
            f"cannot make country of {width} columns by {height} rows; "
            f"use {MIN_EDGE} to {MAX_EDGE} of each, and at most {MAX_HEXES:,} hexes"
        )
    if number < 0:
        raise ContentError(f"a landscape's number is 0 or more, not {number}")
    return _made(width, height, number)


@lru_cache(maxsize=16)
def _made(width: int, height: int, number: int) -> Map:
    country = _MapMaker(Grid(width, height), PortableRandom((number * 100 + width) * 100 + height))
    country.add_river()
    country.add_hills()
    country.add_villages()
    country.add_woods()
    country.add_roads()
    country.add_trails()
    country.name_bridges()
    layers = (
        tuple(map(int, layer)) for layer in (country.terrain, country.level, country.roads, country.trails)
    )
    terrain, level, roads, trails = layers
    return Map(width, height, terrain, level, roads, trails, country.places)


class _MapMaker:
    def __init__(self, grid: Grid, chance: PortableRandom) -> None:
        self.grid, self.chance = grid, chance
        self.terrain = [Terrain.CLEAR] * grid.size
        self.level, self.roads, self.trails = ([0] * grid.size for _ in range(3))
        self.places: dict[str, Place] = {}
        self.villages: list[int] = []
        self.summits: list[int] = []
        self.river: list[int] = []
        self.from_river = [_VALLEY] * grid.size
        self.from_edge = distances(grid, [hex for edge in Edge for hex in grid.edge(edge)], 4)
        self.rough = noise(grid, chance, 3, 3)

    def name(self, name: str, kind: PlaceKind, hexes: list[int]) -> None:
        self.places.setdefault(place_key(name), Place(name, kind, tuple(sorted(hexes))))

    def gate(self, edge: Edge) -> int:
        """A dry hex on the middle three fifths of an edge."""
        hexes = self.grid.edge(edge)
        inner = hexes[len(hexes) // 5 : -len(hexes) // 5]
        dry = [hex for hex in inner if self.from_river[hex] > 1]
        return self.chance.pick(dry or inner)

    def halves(self) -> Iterator[list[int]]:
        """The dry hexes well inside the west and the east half by turns, once for each site."""
        grid, middle = self.grid, self.grid.width // 2
        inside = [hex for hex in range(grid.size) if self.from_edge[hex] > 1 and self.from_river[hex] > 0]
        west = [hex for hex in inside if hex % grid.width < middle - 1]
        east = [hex for hex in inside if hex % grid.width > middle]
        for _ in range(min(4, 1 + (grid.size + self.chance.below(300)) // 700)):
            yield from (west, east)

    def add_river(self) -> None:
        course = self.chance.below(10)
        if course < 2:
            return
        bends = self.meander(eastward=course < 4)
        bed = distances(self.grid, [hex for pair in pairwise(bends) for hex in self.grid.line(*pair)], 2)
        # The cheapest way along the bed cuts its corners, so the river never touches itself.
        self.river = cheapest(self.grid, bends[0], bends[-1:], lambda _, there: 1 + 50 * bed[there])
        for hex in self.river:
            self.terrain[hex] = Terrain.RIVER
        self.from_river = distances(self.grid, self.river, _VALLEY)
        self.name(self.chance.pick(_RIVERS), "river", self.river)

    def meander(self, eastward: bool) -> list[int]:
        """Bends from one edge to the opposite one, swinging to each side by turns."""
        width, height, chance = self.grid.width, self.grid.height, self.chance
        length, breadth = (width, height) if eastward else (height, width)
        bends, along, across, way = [], 0, breadth // 4 + chance.below(breadth // 2), chance.pick([-1, 1])
        while along < length - 2:
            bends.append((along, across))
            along += 3 + chance.below(3)
            across = min(max(across + way * (1 + chance.below(3)), breadth // 5), breadth * 4 // 5)
            way *= -1 if chance.below(3) else 1
        bends.append((length - 1, bends[-1][1]))
        return [y * width + x if eastward else x * width + y for x, y in bends]

    def add_hills(self) -> None:
        grid, chance = self.grid, self.chance
        broad = noise(grid, chance, *chance.pick([(5, 8), (8, 5), (6, 6)]))
        ground = [
            (3 * swell + rough) * (3 + min(dry, 4)) // 7 + 40 * dry
            for swell, rough, dry in zip(broad, self.rough, self.from_river, strict=True)
        ]
        low, middle, high = (threshold(ground, share + chance.below(6)) for share in (42, 74, 92))
        self.level = [(value > low) + (value > middle) + (value > high) for value in ground]
        for hex in self.river:
            self.level[hex] = 0
        for _ in range(2):
            self.level = [
                level and min(level, 1 + min(self.level[other] for other in grid.around(hex)))
                for hex, level in enumerate(self.level)
            ]
        for half in self.halves():
            apart = distances(grid, self.summits, 8)
            peak = [hex for hex in half if self.from_river[hex] > 1] or half
            self.add_summit(
                max(peak, key=lambda hex: (apart[hex], self.level[hex], self.from_edge[hex], ground[hex]))
            )

    def add_summit(self, summit: int) -> None:
        """Make this hex a named top, of level 2 at least."""
        top = max(2, *(self.level[hex] for hex in self.grid.within([summit], 1)))
        for reach in range(top):
            for hex in self.grid.within([summit], reach):
                if self.terrain[hex] != Terrain.RIVER:
                    self.level[hex] = max(self.level[hex], top - reach)
        names = [f"Hill {120 + 30 * top + metres}" for metres in range(30)]
        self.name(
            self.chance.pick([name for name in names if place_key(name) not in self.places]), "hill", [summit]
        )
        self.summits.append(summit)

    def add_villages(self) -> None:
        grid, chance, stems = self.grid, self.chance, _STEMS.split()
        from_summit = distances(grid, self.summits, 3)
        for half in self.halves():
            apart = distances(grid, self.villages, 11)
            appeal = {
                hex: 4 * apart[hex] + 9 * (from_summit[hex] - self.level[hex]) + chance.below(8)
                for hex in half
                if from_summit[hex] > 0 and self.terrain[hex] == Terrain.CLEAR
            }
            heart = max(
                appeal,
                key=lambda hex: appeal[hex] + 4 * (self.from_river[hex] == 2) + 3 * self.from_edge[hex],
            )
            plots = [
                hex for hex in grid.around(heart) if self.terrain[hex] == Terrain.CLEAR and from_summit[hex]
            ]
            first = chance.below(len(plots)) if plots else 0
            hexes = [heart, *(plots[first:] + plots[:first])[: 1 + chance.below(3)]]
            for hex in hexes:
                self.terrain[hex] = Terrain.TOWN
            self.name(stems.pop(chance.below(len(stems))) + chance.pick(_ENDINGS), "town", hexes)
            self.villages.append(heart)

    def add_woods(self) -> None:
        """On the heights above all, and in copses below; not on summits or the fields around a village."""
        grid, chance = self.grid, self.chance
        stands, copses = noise(grid, chance, 4, 4), noise(grid, chance, 2, 2)
        growth = [3 * a + 2 * b + 330 * level for a, b, level in zip(stands, copses, self.level, strict=True)]
        enough = threshold(growth, 70 + chance.below(10))
        bare = {*grid.within(self.villages, 2), *self.summits}
        for hex, value in enumerate(growth):
            if (value > enough or copses[hex] > SPAN * 9 // 10) and self.terrain[hex] == Terrain.CLEAR:
                self.terrain[hex] = Terrain.CLEAR if hex in bare else Terrain.WOODS

    def route(self, links: list[int], start: int, ends: set[int], climb: int) -> None:
        """Lay the easiest way, sharing a route that is there already."""
        terrain, level, roads = self.terrain, self.level, self.roads
        clearing = (0, climb // 3, 0, 70)

        def cost(here: int, there: int) -> int:
            if terrain[here] == terrain[there] == Terrain.RIVER:
                return 1000
            if roads[there] or links[there]:
                return 8
            ground = 10 + self.rough[there] // 60 + clearing[terrain[there]] + 8 * (self.from_edge[there] < 2)
            return ground + climb * (4 * abs(level[here] - level[there]) + level[there]) // 4

        self.grid.lay(links, cheapest(self.grid, start, ends, cost))

    def leave(self, links: list[int], edge: Edge, ends: set[int], climb: int) -> None:
        gate = self.gate(edge)
        links[gate] |= 1 << self.grid.way_out(edge)
        self.route(links, gate, ends, climb)

    def add_roads(self) -> None:
        """Each village to the nearest that has a road, and then out by every edge."""
        joined, waiting = self.villages[:1], self.villages[1:]
        while waiting:
            village = min(waiting, key=lambda hex: min(self.grid.distance(hex, other) for other in joined))
            self.route(self.roads, village, set(joined), 12)
            waiting.remove(village)
            joined.append(village)
        for edge in Edge:
            if edge in (Edge.WEST, Edge.EAST) or self.chance.below(3):
                self.leave(self.roads, edge, set(joined), 12)

    def add_trails(self) -> None:
        """From a road, past a summit, to another road or an edge."""
        paved = {hex for hex, links in enumerate(self.roads) if links and self.terrain[hex] != Terrain.RIVER}
        for summit in self.summits[: 1 + self.grid.size // 600]:
            shoulder = self.chance.pick([hex for hex in self.grid.around(summit) if self.from_river[hex]])
            self.route(self.trails, shoulder, paved, 3)
            edge = min(
                Edge, key=lambda edge: min(self.grid.distance(summit, hex) for hex in self.grid.edge(edge))
            )
            self.leave(self.trails, edge, {shoulder}, 3)
        self.trails = [trail & ~road for trail, road in zip(self.trails, self.roads, strict=True)]

    def name_bridges(self) -> None:
        towns = [place for place in self.places.values() if place.kind == "town"]
        for hex in self.river:
            if self.roads[hex]:
                nearest = min(towns, key=lambda town: self.grid.distance(hex, town.hexes[0]))
                self.name(f"{nearest.name} bridge", "bridge", [hex])
