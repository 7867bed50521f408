"""Positions with a few facts changed, which must be refused with their place or else play to the end."""

from tests.notation.playing import lively_action, through_json
from ty_env import ContentError, View, render
from ty_env.engine.records.packs import MAX_TOKENS
from ty_env.notation import packs
from ty_env.notation.positions import facts
from ty_env.notation.positions.schema import MARKERS
from ty_env.scripts import script_names

JUNK = (None, -1, 2**70, 1.5, float("nan"), "", "é", "9999", [], {}, [[]], {"row": 191}, True)
FLAGS = (True, True, False)
UNIT = (facts.STATUS, facts.PLACE, facts.FACING, *facts.UNIT_STATE, *facts.UNIT_DETAILS, *facts.UNIT_LINKS)
SIDE = (*facts.SIDE_TALLIES, *facts.SIDE_STATE, *facts.TERMS, *facts.SUPPLIES)


class Mutator:
    """Mostly values that fit the schema, since those get furthest."""

    def __init__(self, position, battle, chance):
        self.position, self.battle, self.chance = position, battle, chance
        self.units = position["units"] or [{"side": "us", "row": 0}]

    def hex(self):
        taken = [unit["hex"] for unit in self.units if "hex" in unit]
        anywhere = self.battle.map.label(self.chance.randrange(self.battle.map.size))
        return self.chance.choice([*taken, *[anywhere] * (1 + len(taken) // 2), "0101"])

    def reference(self):
        unit = self.chance.choice(self.units)
        return {"side": unit["side"], "row": unit["row"]}

    def value(self, fact):
        if fact.form is facts.HEX:
            return self.hex()
        if fact.form in (facts.FRIEND, facts.ANY_UNIT):
            return self.reference()
        if fact.form is facts.FLAG:
            return self.chance.choice(FLAGS)
        try:
            return fact.form.write(self.battle, self.chance.choice((0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 99)))
        except IndexError:
            return None

    def set_one(self, part, table):
        fact = self.chance.choice(table)
        part[fact.key] = self.value(fact)

    def unit(self):
        self.set_one(self.chance.choice(self.units), UNIT)

    def active_unit(self):
        active = self.position["pending"].get("active") or self.reference()
        for unit in self.units:
            if (unit["side"], unit["row"]) == (active["side"], active["row"]):
                self.set_one(unit, UNIT)

    def stack(self):
        hex, side = self.hex(), self.chance.choice(("us", "soviet"))
        for unit in self.units:
            if "hex" in unit and unit["side"] == side and self.chance.random() < 0.5:
                unit["hex"] = hex

    def type(self):
        self.chance.choice(self.units)["type"] = self.chance.choice(self.battle.kind_names)

    def casualty(self):
        self.position["units"][:] = [unit for unit in self.units if self.chance.random() < 0.85] or self.units

    def side(self):
        self.set_one(self.position["sides"][self.chance.choice(("us", "soviet"))], SIDE)

    def plot(self):
        plot = {
            "hex": self.hex(),
            "observer": self.reference(),
            "tank": self.chance.choice((None, self.reference())),
        }
        self.position["sides"][plot["observer"]["side"]].setdefault("plots", []).append(plot)

    def clock(self):
        self.set_one(self.position, facts.CLOCK)

    def decision(self):
        self.position.update(decision=self.chance.choice(facts.DECISIONS), phase=None, to_act=None)
        if self.chance.random() < 0.5:
            self.position["pending"] = {"active": self.chance.choice((None, self.reference()))}

    def pending(self):
        self.set_one(self.position["pending"], facts.PENDING)

    def path(self):
        self.position["pending"]["path"] = self.chance.choices(facts.DIRECTIONS, k=self.chance.randrange(6))

    def marker(self):
        type = self.chance.choice(MARKERS)
        self.position["markers"] += [
            {"type": type, "hex": self.hex()} for _ in range(self.chance.choice((1, 15)))
        ]

    def viewer(self):
        self.position["side"] = self.chance.choice(("us", "soviet", None))

    def junk(self):
        parts = [self.position, self.position["pending"], *self.position["sides"].values(), *self.units[:3]]
        part = self.chance.choice([part for part in parts if part])
        part[self.chance.choice(list(part))] = self.chance.choice(JUNK)

    def mutate(self):
        changes = [
            self.unit,
            self.unit,
            self.active_unit,
            self.stack,
            self.type,
            self.casualty,
            self.side,
            self.plot,
        ]
        changes += [
            self.clock,
            self.decision,
            self.pending,
            self.pending,
            self.path,
            self.marker,
            self.viewer,
        ]
        for change in self.chance.choices(changes, k=self.chance.choice((1, 1, 2, 3))):
            change()
        if self.chance.random() < 0.05:
            self.junk()


class PackMutator(Mutator):
    """Most often it changes what optional rules add."""

    def value(self, fact):
        try:
            return super().value(fact)
        except KeyError:
            return None
        except TypeError:
            length = fact.form.annotation.__metadata__[0].metadata[0].min_length
            return self.chance.choices((0, 1, 9), k=length)

    def unit_state(self):
        fact = self.chance.choice((*packs.SHOWN, *packs.KEPT))
        value, side = self.value(fact), self.chance.choice(self.units)["side"]
        for unit in self.chance.sample(self.units, self.chance.choice((1, 1, len(self.units) // 2))):
            if unit["side"] == side and "type" in unit:
                unit[fact.key] = value

    def side_state(self):
        side = self.position["sides"][self.chance.choice(("us", "soviet"))]
        self.set_one(side, (*packs.SIDE_SHOWN, *packs.SIDE_KEPT))

    def conditions(self):
        self.set_one(self.position.setdefault("conditions", {}), packs.SHARED)

    def business(self):
        self.set_one(self.position["pending"], (*packs.PENDING, *packs.ASKING))

    def question(self):
        pending, chance = self.position["pending"], self.chance
        pending.setdefault("resume", self.position.get("decision"))
        pending["question"] = chance.choice(list(packs.QUESTIONS.values()))
        pending["subject"] = chance.choice((None, pending.get("active"), self.reference()))
        self.position["decision"] = "special"

    def token(self):
        chance = self.chance
        token = {"type": chance.choice(list(packs.TOKENS.values())), "hidden": chance.random() < 0.3}
        token |= {
            "side": chance.choice(("us", "soviet", None)),
            "value": chance.choice((0, 1, 5, 7, 39, 9999)),
        }
        count = chance.choice((1, 1, 4, MAX_TOKENS // 2))
        self.position["markers"] += [token | {"hex": self.hex()} for _ in range(count)]

    def mutate(self):
        changes = (self.unit_state, self.unit_state, self.side_state, self.conditions, self.business)
        changes += (self.question, self.question, self.token)
        for change in self.chance.choices(changes, k=(count := self.chance.randrange(3))):
            change()
        if count == 0 or self.chance.random() < 0.25:
            super().mutate()


def use(view, chance):
    """All that a program might do with a position."""
    render.text(view.to_dict(), view._battle)
    if view.side:
        view.observation("planes", action_features=True)
    for action in chance.sample(view.legal_actions().tolist(), min(3, len(view.legal_actions()))):
        assert view.describe(action)
    game = view.sample(chance.randrange(99))
    assert game.playout(chance.choice(script_names()), seed=1)
    for _ in range(25):
        if game.to_act:
            game.view(game.to_act).features()
            game.apply(lively_action(game, chance))
    game.view(None).events()
    game.view(None).to_dict()


def try_mutants(games, chance):
    """One from each game. Returns how many were taken."""
    taken = 0
    for game in games:
        position = through_json(game.view(chance.choice(("us", "soviet", None, game.to_act))).to_dict())
        position.pop("battle", None)
        (PackMutator if game._battle.board.packed else Mutator)(position, game._battle, chance).mutate()
        try:
            taken += _is_taken(position, game._battle, chance)
        except Exception as error:
            error.add_note(str(position))
            raise
    return taken


def _is_taken(position, battle, chance):
    try:
        view = View.from_dict(position, scenario=battle)
    except ContentError as error:
        if not str(error).startswith("position: ") or str(error).count(": ") < 2:
            raise
        return False
    use(view, chance)
    return True
