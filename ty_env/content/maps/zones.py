"""Zones: sets of hexes, written as a rulebook would.

zone   = all ("or" all)*
all    = part (("and" | "except") part)*
part   = "(" zone ")" | "not" part | "within" N "of" part | N "or more from" part | N "to" N "from" part
       | COMPASS "of" part | COMPASS ("edge" | "half") ["of" part] | "level" N | HEX "to" HEX | HEX+ | NAME
"""

import re
from collections.abc import Callable, Mapping

from ty_env.content.maps.model import Map
from ty_env.engine.records.codes import MAX_ZONES, NONE, Terrain
from ty_env.files import MAX_DEPTH, ContentError, Origin, Where, content_error, errors_at, shown, suggestion

Hexes = frozenset[int]

MAX_STEPS = 600
"""Distances and other passes over the map, in all the zones of a scenario."""
_COMPASS = ("north", "east", "south", "west")
_GRAMMAR = ("or", "and", "except", ")", "")


def _words(text: str) -> list[str]:
    spans = re.sub(r"\b([0-9]+) ?[-\u2013] ?(?=[0-9])", r"\1 to ", text.casefold())
    return re.findall(r"[()]|[^\s(),]+", spans)


class Zones:
    """Reads zones on one map, and numbers those that the board needs."""

    def __init__(self, ground: Map, origin: Origin) -> None:
        self.map, self.origin = ground, origin
        self.everywhere = frozenset(range(ground.size))
        self.steps = 0
        self.named = self._terrain() | {
            place.name: frozenset(place.hexes) for place in ground.places.values()
        }
        self.by_words = {tuple(_words(name)): hexes for name, hexes in self.named.items()}
        self.known: dict[str, Hexes] = {}
        self.bits: dict[Hexes, tuple[int, str]] = {}

    def _terrain(self) -> dict[str, Hexes]:
        ground = self.map
        kinds = {
            kind.name.lower(): self.where(lambda at, k=kind: ground.terrain[at] == k) for kind in Terrain
        }
        return kinds | {
            "anywhere": self.everywhere,
            "cover": kinds["woods"] | kinds["town"],
            "roads": self.where(lambda at: ground.roads[at] != 0),
            "trails": self.where(lambda at: ground.trails[at] != 0),
        }

    def where(self, test: Callable[..., bool]) -> Hexes:
        return frozenset(filter(test, self.everywhere))

    def define(self, zones: Mapping[str, str], where: Where) -> None:
        for name, text in zones.items():
            self.named[name] = self.by_words[tuple(_words(name))] = self.read(text, (*where, name))
            self.known.clear()

    def read(self, text: str, where: Where) -> Hexes:
        """The hexes of a zone, of which there is at least one."""
        if text not in self.known:
            with errors_at(self.origin, *where):
                self.known[text] = _Parser(self, _words(text)).whole()
        if not self.known[text]:
            raise content_error(self.origin, where, f"{shown(text)} holds no hex of this map; widen it")
        return self.known[text]

    def within(self, hexes: Hexes, reach: int) -> Hexes:
        return frozenset(self.map.within(hexes, reach) if reach >= 0 else ())

    def at_edge(self, text: str, where: Where) -> Hexes:
        """The hexes of a zone by which units can enter or leave the map."""
        hexes = frozenset(at for at in self.read(text, where) if NONE in self.map.neighbours[at])
        if not hexes:
            raise content_error(self.origin, where, f"{shown(text)} touches no edge of the map; name an edge")
        return hexes

    def bit(self, hexes: Hexes, name: str) -> int:
        """The zone's number in `Board.zones`."""
        if hexes not in self.bits and len(self.bits) == MAX_ZONES:
            raise content_error(self.origin, (), f"uses more different zones than the limit of {MAX_ZONES}")
        return self.bits.setdefault(hexes, (len(self.bits), name))[0]

    def outward(self, compass: str) -> Callable[[int], int]:
        """A hex's row or column, signed so that it grows in this direction."""
        sign, width = (1 if compass in ("east", "south") else -1), self.map.width
        if compass in ("north", "south"):
            return lambda at: sign * (at // width)
        return lambda at: sign * (at % width)


class _Parser:
    def __init__(self, zones: Zones, words: list[str]) -> None:
        self.zones, self.words = zones, words
        self.at = 0
        self.off_edge = 0
        """RUL-55: 1 if the last part was an edge, whose own hexes are 1 from it."""

    def peek(self, ahead: int = 0) -> str:
        return "".join(self.words[self.at + ahead : self.at + ahead + 1])

    def take(self, *phrase: str) -> bool:
        found = self.words[self.at : self.at + len(phrase)] == list(phrase)
        self.at += len(phrase) * found
        return found

    def expect(self, *phrase: str) -> None:
        if not self.take(*phrase):
            raise ContentError(f"expected {' '.join(phrase)!r} {self.here()}")

    def here(self) -> str:
        return f"before {shown(' '.join(self.words[self.at :]))}" if self.peek() else "at the end"

    def number(self) -> int:
        if not re.fullmatch("[0-9]{1,3}", self.peek()):
            raise ContentError(f"expected a number of up to three digits {self.here()}")
        self.at += 1
        return int(self.peek(-1))

    def whole(self) -> Hexes:
        hexes = self.either(0)
        if self.peek():
            raise ContentError(f"expected 'and', 'or' or 'except' {self.here()}")
        return hexes

    def either(self, depth: int) -> Hexes:
        hexes = self.both(depth)
        while self.take("or"):
            edge = self.off_edge
            hexes |= self.both(depth)
            self.off_edge &= edge
        return hexes

    def both(self, depth: int) -> Hexes:
        hexes = self.part(depth)
        while (keep := self.take("and")) or self.take("except"):
            edge, other = self.off_edge, self.part(depth)
            hexes, self.off_edge = (hexes & other, edge | self.off_edge) if keep else (hexes - other, edge)
        return hexes

    def part(self, depth: int) -> Hexes:
        self.zones.steps += 1
        if depth > MAX_DEPTH or self.zones.steps > MAX_STEPS:
            raise ContentError(f"the zones are past the limits of {MAX_STEPS} parts and {MAX_DEPTH} levels")
        self.off_edge = 0
        if self.peek() in _COMPASS and self.peek(1) in ("of", "edge", "half") and self.longest_name() < 2:
            return self.compass(depth + 1)
        if (named := self.name()) is not None:
            return named
        if self.take("("):
            hexes = self.either(depth + 1)
            self.expect(")")
            return hexes
        hexes = self.measured(depth + 1)
        self.off_edge = 0
        return hexes

    def longest_name(self) -> int:
        """How many of the next words name a place or a zone."""
        names = self.zones.by_words
        return max(
            (len(name) for name in names if tuple(self.words[self.at : self.at + len(name)]) == name),
            default=0,
        )

    def name(self) -> Hexes | None:
        name = tuple(self.words[self.at : self.at + self.longest_name()])
        return self.zones.by_words[name] if name and self.take(*name) else None

    def compass(self, depth: int) -> Hexes:
        outward, word = self.zones.outward(self.peek()), self.peek(1)
        self.at += 2
        area = self.part(depth) if word == "of" or self.take("of") else self.zones.everywhere
        near, far = min(map(outward, area), default=0), max(map(outward, area), default=0)
        self.off_edge = word == "edge"
        if word == "of":
            return self.zones.where(lambda at: bool(area) and outward(at) > far)
        if word == "half":
            return frozenset(at for at in area if 2 * outward(at) > near + far)
        return frozenset(at for at in area if outward(at) == far)

    def measured(self, depth: int) -> Hexes:
        if self.take("not"):
            return self.zones.everywhere - self.part(depth)
        if self.take("level"):
            level = self.number()
            return self.zones.where(lambda at: self.zones.map.level[at] == level)
        if self.take("within"):
            return self.band(0, self.number(), "of", depth)
        if re.fullmatch("[0-9]{1,2}", self.peek()):
            least = self.number()
            if self.take("to"):
                return self.band(least, self.number(), "from", depth)
            self.expect("or", "more")
            return self.band(least, None, "from", depth)
        return self.labels()

    def band(self, least: int, most: int | None, word: str, depth: int) -> Hexes:
        self.take("hexes") or self.take("hex")
        self.expect(word)
        centre = self.part(depth)
        outer = self.zones.everywhere if most is None else self.zones.within(centre, most - self.off_edge)
        return outer - self.zones.within(centre, least - 1 - self.off_edge)

    def labels(self) -> Hexes:
        hexes: set[int] = set()
        while self.peek().isdecimal():
            first = self.hex()
            hexes.update(self.zones.map.rectangle(first, self.hex()) if self.take("to") else [first])
        if hexes:
            return frozenset(hexes)
        rest = [*self.words[self.at :], ""]
        name = " ".join(rest[: min(rest.index(word) for word in _GRAMMAR if word in rest)])
        if not name:
            raise ContentError(f"expected a place, an edge or a hex {self.here()}")
        choices = [*self.zones.named, *(f"{way} {part}" for way in _COMPASS for part in ("edge", "half"))]
        raise ContentError(f"no place {shown(name)} on this map; {suggestion(name, choices)}")

    def hex(self) -> int:
        self.at += 1
        return self.zones.map.hex(self.peek(-1))
