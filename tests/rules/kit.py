"""Tiny battles for the rules' tests, played through `Game.apply` by name and with every die given.

The default map is 26 x 9 clear hexes. Most tests use row 05, where distance is the difference of columns.
The Soviets attack, and so play first. The US faces east and the Soviets west.
"""

import re
from contextlib import contextmanager

from ty_env import Game
from ty_env.content import battle_from_document
from ty_env.engine.actions import DIRECTIONS, HEXES, TARGETS, UNITS, Verb
from ty_env.engine.entries import advance_game, restore_game
from ty_env.engine.events import What
from ty_env.engine.records.codes import MAX_UNITS, UMPIRE, Direction, Mark, Phase, Stage, Status, Weapon
from ty_env.engine.records.game import Event
from ty_env.engine.records.packs import CHOICES, QUESTIONS, TOKENS, VERBS
from ty_env.engine.rules.combat.results import destroy
from ty_env.history import moments
from ty_env.shots import COLUMN_NAMES
from ty_env.terms import SIDES

PLOT, FIRST, MOVE, LAST, ARTILLERY = map(Phase, range(1, 6))
WIDTH, HEIGHT = 26, 9
WORKS = ("entrenchments", "ditches", "minefields", "hidden_minefields")
COUNTER = re.compile(r"(.+?)(?: ([A-Z][A-Z0-9]+|\d{3}))?(?: (\d{4}|enters)(?: ([NSEW]+))?)?")


def side(counters, reserve=True, **terms):
    """Counters read `M1 TANK 0305 NE`, `BTR APC 0905 + Soviet infantry SQUAD`, `dummy 0405`, `M3 CAR enters`
    or `A-10 JET`. Works are given by hex, and other terms as in a scenario file. A reserve that never
    enters keeps the side from being wiped out."""
    return {"counters": counters.split(", ") if counters else [], "reserve": reserve, "terms": terms}


def axial(q, r):
    """The label of a hex in axial coordinates from 0305."""
    return f"{3 + q + (r >> 1):02}{5 + r:02}"


def battle(us, soviet, *, woods="", town="", river="", heights=None, roads=(), trails=(), dice=(), **terms):
    """Play the set-up, and stop at the first decision of turn 1. `dice` are for arrivals by air."""
    symbols = {
        hex: mark for mark, hexes in zip("wT~", (woods, town, river), strict=True) for hex in hexes.split()
    }
    ground = {"terrain": _grid(symbols), "heights": _grid(heights or {}), "roads": roads, "trails": trails}
    scenario = {"map": ground, "attacker": "soviet", "special_rules": False}
    scenario["victory"] = {"goals": [{"hold": "1301"}]}
    facings, works = {}, {}
    for name, spec in zip(SIDES, (us, soviet), strict=True):
        scenario[name], works[name] = _side(name, side(spec) if isinstance(spec, str) else spec, facings)
    table = Table(Game(battle_from_document(scenario | terms), seed=0), strict=True).give(*dice)
    while table.flow.turn == 0:
        if table.decision == "place_facing":
            table.do(facings.get(table.names[table.flow.active], "W"))
        elif table.decision == "works":
            table.do(works[table.game.to_act].pop(0))
        else:
            table.decline()
    return table


def _grid(cells):
    rows = range(1, HEIGHT + 1)
    return "\n".join("".join(str(cells.get(f"{c:02}{r:02}", ".")) for c in range(1, WIDTH + 1)) for r in rows)


def _side(name, spec, facings):
    edge, ahead, truck = ("west edge", "E", "M113") if name == "us" else ("east edge", "W", "BTR")
    terms, forces = dict(spec["terms"]), {}
    for text in spec["counters"] + [f"{truck} {name[0].upper()}RES enters"] * spec["reserve"]:
        (kind, label, where, facing), *riders = (
            COUNTER.fullmatch(part).groups() for part in text.split(" + ")
        )
        force = {"dummies": 1} if kind == "dummy" else {"units": {kind: label} | {r[0]: r[1] for r in riders}}
        force |= {"enter": edge} if where == "enters" else {"set_up": where} if where else {}
        forces[f"force {len(forces)}"] = force | {"loading": "mounted" if riders else "on foot"}
        facings[label] = facing or ahead
    sites = {work: terms.pop(work).split() for work in WORKS if work in terms}
    hexes = [hex for hexes in sites.values() for hex in hexes]
    if hexes:
        terms |= {"works": {work: len(sites[work]) for work in sites}, "set_up": [*hexes, "0101", "0201"]}
    return terms | {"forces": forces | terms.get("forces", {})}, hexes


class Table:
    """A game whose units, hexes and actions go by name. A troop that shares an ID has a `t` after it."""

    def __init__(self, game, strict=False):
        self.game, self.strict = game, strict
        self.record, self.board, self.map = game._record, game._battle.board, game._battle.map
        self.flow, self.sides = self.record.flow, dict(zip(SIDES, self.record.sides, strict=True))
        self.events, self.indices = [], {}
        for index in (s * MAX_UNITS + row for s in range(2) for row in range(self.board.armies[s].rows)):
            self.indices[self._new_name(self.record.units[index])] = index
        self.names = {index: name for name, index in self.indices.items()}

    def _new_name(self, unit):
        kind = self.kind(unit)
        name = unit.label.to_bytes(8, "little").rstrip(b"\0").decode()
        name = {"dummy": "DUMMY", "Bannon": "BANNON"}.get(kind, name)
        while name in self.indices:
            name += "t"
        return name

    def __getitem__(self, name):
        return self.record.units[self.indices[name]]

    def kind(self, unit):
        return self.game._battle.kind_names[unit.kind]

    def at(self, name):
        return self.map.label(self[name].hex)

    def state(self, name):
        """`damaged`, `pinned`, `unhurt` on the map, or else its status."""
        unit = self[name]
        if unit.status != Status.ON_MAP:
            return Status(unit.status).name.lower()
        return "damaged" if unit.damaged else "pinned" if unit.pinned else "unhurt"

    def marked(self, mark, seen_by=None):
        marks = (self.game.view(seen_by)._record if seen_by else self.record).marks
        return {self.map.label(hex) for hex in range(self.map.size) if marks[hex] & Mark[mark.upper()]}

    def tokens(self, seen_by=None):
        """As (type, hex, value)."""
        record = self.game.view(seen_by)._record if seen_by else self.record
        tokens = record.tokens[: record.flow.token_count]
        return [(TOKENS[token.type].name.lower(), self.map.label(token.hex), token.value) for token in tokens]

    def as_seen(self, name):
        """The unit in its enemy's view."""
        unit = self[name]
        return self.game.view(SIDES[1 - unit.side])._record.units[unit.side * MAX_UNITS + unit.handle]

    def copy(self):
        return Table(self.game.clone(), self.strict)

    @property
    def decision(self):
        return (QUESTIONS.get(self.flow.question) or Stage(self.flow.stage)).name.lower()

    @property
    def clock(self):
        return self.flow.turn, SIDES[self.flow.phasing], self.flow.phase

    @property
    def outcome(self):
        result = self.game.result
        return result and (result.winner, result.turn)

    @property
    def options(self):
        return self._actions().keys()

    @property
    def hexes(self):
        return {self.map.label(action - HEXES) for action in self.game.legal_actions() if action >= HEXES}

    def _actions(self):
        return {self._action_name(int(action)): action for action in self.game.legal_actions()}

    def _action_name(self, action):
        if action >= HEXES:
            return self.map.label(action - HEXES)
        if action >= TARGETS:
            weapon, handle = divmod(action - TARGETS, MAX_UNITS)
            target = self.record.by_handle[(1 - self.flow.to_act) * MAX_UNITS + handle]
            return f"{Weapon(weapon).name.lower()} {self.names[target]}"
        if action >= UNITS:
            return self.names[self.flow.to_act * MAX_UNITS + action - UNITS]
        if action >= DIRECTIONS:
            return Direction(action - DIRECTIONS).name
        return (
            f"choice {action - CHOICES}"
            if action >= CHOICES
            else (VERBS.get(action) or Verb(action)).name.lower()
        )

    def give(self, *rolls):
        dice = self.record.dice
        assert dice.given_count == 0, "dice given earlier were never rolled"
        dice.given_count, dice.given[: len(rolls)] = len(rolls), rolls[::-1]
        return self

    def do(self, *names):
        for name in names:
            assert name in self.options, f"{name} is not among {list(self.options)[:30]} ({self.decision})"
            self._apply(self._actions()[name])
        return self

    def _apply(self, action):
        rolled = self.record.dice.count
        self.game.apply(action)
        assert not self.strict or self.record.dice.count == rolled, (
            "a die was rolled that the test did not give"
        )
        data = moments((None, *self.game._past[1:]))[0].events
        events = (Event * (len(data) // Event._dtype_.itemsize)).from_buffer_copy(data)
        self.events += [event for event in events if event.audience >> UMPIRE & 1]

    def decline(self):
        """Pass, end the phase, play first or keep the facing; failing those, take the first choice."""
        keeps = self.decision == "facing"
        self._apply(
            DIRECTIONS + self.record.units[self.flow.active].facing if keeps else self.game.legal_actions()[0]
        )
        return self

    def until(self, side, phase, turn=None, dice=()):
        """Decline until that phase of this turn, or of the one given. A phase with no choice slips by."""
        turn = turn or self.flow.turn

        def rank(turn, side, phase):
            second = FIRST <= phase <= LAST and side != SIDES[self.flow.first]
            return turn, phase >= FIRST, phase == ARTILLERY, second, phase

        with self.rolling(dice):
            while self.game.to_act and rank(*self.clock) < rank(turn, side, phase):
                self.decline()
        return self

    def next_turn(self, dice=()):
        return self.until(None, PLOT, self.flow.turn + 1, dice)

    def finish(self):
        """Decline to the end. The winner and the last turn."""
        return self.until(None, PLOT, self.board.turns + 1).outcome

    @contextmanager
    def rolling(self, dice):
        """Give dice, insist that all are rolled, and collect the columns of the attacks."""
        columns, since = [], len(self.events)
        if dice:
            self.give(*dice)
        yield columns
        assert not dice or self.record.dice.given_count == 0, "a die that the test gave was not rolled"
        attacks = (event for event in self.events[since:] if event.what == What.ATTACKED)
        columns += [COLUMN_NAMES[event.b] if event.b >= 0 else "roll" for event in attacks]

    def shots(self, name):
        """What a unit may declare now, in an attack phase."""
        if self.decision != "firer" or name not in self.options:
            return set()
        return self.copy().do(name).options - {"pass"}

    def fire(self, *shots, dice):
        """Declare shots such as `TANK gun FOE`, and end the phase. The columns that were rolled on."""
        clock = self.clock
        with self.rolling(dice) as columns:
            for firer, target in (shot.split(" ", 1) for shot in shots):
                if self.decision == "target" and self.names[self.flow.active] != firer:
                    self.do("pass")
                self.do(*[firer] * (self.decision == "firer"), target)
            while self.clock == clock:
                self.decline()
        return columns

    def column(self, shot):
        """The column of a shot, tried on a copy. None if it is not legal."""
        firer, target = shot.split(" ", 1)
        return self.copy().fire(shot, dice=[6])[0] if target in self.shots(firer) else None

    @property
    def reactors(self):
        return self.options - {"pass"} if self.decision == "react" else set()

    def react(self, name, target=None, *, dice):
        with self.rolling(dice) as columns:
            self.do(name)
            if self.decision == "react_target":
                self.do(target)
        return columns

    def drive(self, *steps, dice=()):
        """Activate a unit and give it orders, with the enemy holding fire before each."""
        with self.rolling(dice):
            for step in steps:
                while self.decision == "react":
                    self.decline()
                self.do(step)
        return self

    def stop(self, facing=None):
        while self.game.to_act and self.flow.phase == MOVE and self.flow.active >= 0:
            self.do(facing) if facing and self.decision == "facing" else self.decline()
        return self

    def move(self, *steps, facing=None, dice=()):
        with self.rolling(dice):
            return self.drive(*steps).stop(facing)

    def shell(self, *salvoes, dice=()):
        """Fire salvoes of the mission that is landing. The columns that were rolled on."""
        with self.rolling(dice) as columns:
            self.do(*salvoes)
        return columns

    def kill(self, *names):
        """Destroy units by fiat, passengers and all."""
        for name in names:
            self.give(*[6] * (self[name].partner >= 0))
            if self[name].status != Status.DESTROYED:
                destroy(self.board, self.record, self.indices[name])
        return self.restored()

    def put(self, name, hex):
        """Stand a unit and its passenger in a hex by fiat."""
        unit = self[name]
        unit.status, unit.hex = Status.ON_MAP, hex
        if unit.partner >= 0:
            self.record.units[unit.partner].hex = hex
        return self.restored()

    def restored(self):
        restore_game(self.board, self.record)
        advance_game(self.board, self.record)
        return self
