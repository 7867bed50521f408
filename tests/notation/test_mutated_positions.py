"""A mutated position is refused with its place, or else plays to the end. CI runs this with bounds checks."""

import random

import pytest

from tests.notation.playing import FOGS, ROUNDS, SMALL_WAR, lively_action, moments, through_json
from ty_env import ContentError, Game, View, render
from ty_env.notation import facts
from ty_env.notation.schema import MARKERS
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


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("fog", FOGS)
def test_a_mutated_position_is_refused_or_plays_to_its_end(fog, seed, decisions):
    chance = random.Random(f"{fog} {seed}")
    games = moments(SMALL_WAR, fog, seed) + moments("generated.small.1", fog, seed)[:4]
    games += decisions.values() if fog == "table" else moments(SMALL_WAR, fog, seed + 10**6)
    refusals, taken = [], 0
    for game in chance.choices(games, k=200):
        position = through_json(game.view(chance.choice(("us", "soviet", None, game.to_act))).to_dict())
        position.pop("battle", None)
        Mutator(position, game._battle, chance).mutate()
        try:
            view = View.from_dict(position, scenario=game._battle)
        except ContentError as error:
            refusals.append(str(error))
            continue
        print(position)
        use(view, chance)
        taken += 1
    assert taken > 30
    assert len(refusals) > 50
    assert all(refusal.startswith("position: ") and refusal.count(": ") >= 2 for refusal in refusals)


@pytest.mark.parametrize("data", [None, 3, "position", [], {1: 2}, {}, {"scenario": 4, "units": [None]}])
def test_what_is_no_position_is_refused(data):
    with pytest.raises(ContentError, match=r"^position"):
        Game.from_dict(data)
