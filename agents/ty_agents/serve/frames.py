"""A game as the browser shows it: frames, each holding what changed in three tables.

`status` is the clock and the sides, `units` the roster, and `pieces` what lies on the map. A value of None
removes its key. Counters and markers are drawn here, and each drawing is sent once, as a numbered sprite.
"""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from ty_agents.serve.log_lines import LogLines
from ty_agents.serve.map_layers import Json
from ty_env.content import Battle
from ty_env.notation.words import called, capital
from ty_env.render.layers.counters import counter
from ty_env.render.layers.markers import markers, plots, works_over_stacks
from ty_env.render.layers.stacks import look_of, stacks
from ty_env.render.shapes import Figure, Sprite
from ty_env.render.vector import fragment
from ty_env.text.battle_info import battle_info
from ty_env.text.wording import (
    MISSIONS,
    Position,
    clock,
    conditions,
    game_status,
    shown_hex,
    unit_key,
    unit_line,
)

_CLOCK = ("turn", "phase", "phasing", "to_act", "initiative", "chemical", "result")
_MORALE = ("losses", "hesitation", "breaking", "hesitated", "broken")
_SIDE = (*_MORALE, "exits", "salvoes", "stock", "victory_points", "air_bank")


class BrowserFrames:
    def __init__(self, battle: Battle) -> None:
        self.frames: list[Json] = []
        self._setting = battle_info(battle)
        self._sprites: dict[str, int] = {}
        self._fresh: list[str] = []
        self._status: Json = {}
        self._units: dict[str, Position] = {}
        self._stacks: dict[str, Json] = {}
        self._pieces: Json = {}
        self._log, self._cut = LogLines(), False
        self.log_lines = 0

    def copy(self) -> "BrowserFrames":
        """An independent one with the same frames."""
        twin = copy.copy(self)
        vars(twin).update({name: copy.copy(it) for name, it in vars(self).items() if name != "_setting"})
        return twin

    def shorten_log(self, lines: int) -> None:
        """The next frame will tell the page to keep only so many lines of its log, as `log_lines`."""
        self.log_lines, self._cut = lines, True

    def add(self, position: Position, events: Sequence[Json], **notes: Any) -> None:
        units = {unit_key(unit): unit for unit in position["units"]}
        changed = [key for key in self._units | units if units.get(key) != self._units.get(key)]
        self._restack(position, {_place(at.get(key, {})) for key in changed for at in (units, self._units)})
        status, pieces = self._status_of(position), self._pieces_of(position)
        notes |= {"log_lines": self.log_lines} if self._cut else {}
        told = list(self._log.told(events, units))
        self.log_lines, self._cut = self.log_lines + len(told), False
        frame = {
            "status": _changes(self._status, status),
            "units": {key: self._listed(units[key], units) if key in units else None for key in changed},
            "pieces": _changes(self._pieces, pieces),
            "events": told,
            "sprites": self._fresh,
        }
        self.frames.append({name: part for name, part in frame.items() if part} | notes)
        self._status, self._units, self._pieces, self._fresh = status, units, pieces, []

    def _sprite(self, figure: Figure) -> int:
        drawing = fragment(figure)
        if drawing not in self._sprites:
            self._sprites[drawing] = len(self._sprites)
            self._fresh.append(drawing)
        return self._sprites[drawing]

    def _piece(self, layer: str, put: Sprite, depth: int = 0) -> list[Any]:
        return [layer, self._sprite(put.figure), put.x, put.y, put.scale, depth]

    def _restack(self, position: Position, hexes: set[str | None]) -> None:
        """Only where something changed, since a long game has thousands of frames."""
        for hex in sorted(filter(None, hexes)):
            there = {"units": [unit for unit in position["units"] if _place(unit) == hex]}
            self._stacks[hex] = {
                put.key or f"tray {hex}": self._piece("counters" if put.key else "markers", put, depth)
                for depth, put in enumerate(stacks(there, self._setting))
            }

    def _pieces_of(self, position: Position) -> Json:
        below = markers({key: position[key] for key in ("markers", "turn")}, self._setting)
        pieces = {put.tip: self._piece("markers", put) for put in below}
        for layer, drawing in (("works", works_over_stacks), ("plots", plots)):
            pieces |= {put.tip: self._piece(layer, put) for put in drawing(position, self._setting)}
        for stack in self._stacks.values():
            pieces |= stack
        return pieces

    def _listed(self, unit: Position, units: Mapping[str, Position]) -> Json:
        passenger = units.get(unit_key({"side": unit["side"], "row": unit.get("passenger")}))
        return {
            "side": unit["side"],
            "name": capital(called(unit)) if unit.get("type") else "Unknown counter",
            "type": unit.get("type"),
            "status": unit.get("status", "on_map"),
            "hex": _place(unit),
            "facing": unit.get("facing"),
            "done": unit.get("done", False),
            "state": unit_line(unit, passenger).removeprefix(unit_line(_bare(unit), None)).removeprefix(", "),
            "sprite": self._sprite(counter(look_of(unit, passenger, self._setting))),
        }

    def _status_of(self, position: Position) -> Json:
        pending = position.get("pending") or {}
        subjects = (pending.get(role) for role in ("active", "reactor"))
        shots = [
            [unit_key(shot["firer"]), shot["hex"]] for shot in pending.get("shots", ()) if "firer" in shot
        ]
        sides = position.get("sides", {}).items()
        return {key: position.get(key) for key in _CLOCK} | {
            "clock": clock(position, self._setting),
            "conditions": conditions(position, self._setting).removeprefix(", "),
            "prospect": game_status(position),
            "subjects": [unit_key(unit) for unit in subjects if unit],
            "shots": shots,
            **{side: _standing(state) for side, state in sides},
        }


def _standing(side: Position) -> Json:
    return {key: side[key] for key in _SIDE if key in side} | {
        "mission": MISSIONS.get(side.get("mission", ""))
    }


def _bare(unit: Position) -> Position:
    return {key: unit.get(key) for key in ("id", "type", "hex")}


def _place(unit: Position) -> str | None:
    return unit.get("hex") if unit.get("status") == "riding" else shown_hex(unit)


def _changes(before: Json, after: Json) -> Json:
    changed = {key: value for key, value in after.items() if before.get(key) != value}
    return changed | {key: None for key in before if key not in after}
