"""Compiling a battle's sources into the engine's board and opening game."""

from functools import cache
from itertools import product

from ty_env.content.compile.armies import Deployment, fill_orders
from ty_env.content.compile.goals import fill_demolition, fill_missions, fill_victory, sites
from ty_env.content.custom.organisation import organised
from ty_env.content.custom.purchases import ATTACKS, DEFENCES, Purchase, prices
from ty_env.content.custom.random_purchases import random_purchase
from ty_env.content.field_types import SIDES
from ty_env.content.forces.counters import OrderOfBattle
from ty_env.content.forces.formations import Rosters
from ty_env.content.maps.zones import Zones
from ty_env.content.options.choices import Rules
from ty_env.content.options.pack_fields import fill_record, shares
from ty_env.content.packs import fill_all
from ty_env.content.portable_random import PortableRandom
from ty_env.content.scenario.scenario_file import ScenarioFile
from ty_env.content.sources import Sources
from ty_env.content.units.combat_table import CombatTable, result_codes
from ty_env.content.units.unit_table import UnitTable, fill_kind
from ty_env.engine.jit import copy
from ty_env.engine.records.blanks import blank_flow, blank_side, blank_unit
from ty_env.engine.records.board import Army, Board
from ty_env.engine.records.codes import (
    MAX_GUESSES,
    MAX_KINDS,
    MAX_UNITS,
    NONE,
    US,
    Category,
    Direction,
    Fog,
    Mission,
    Reaction,
)
from ty_env.engine.records.fields import Table
from ty_env.engine.records.game import Game, Orders
from ty_env.files import ContentError

MOST_COUNTERS = {"small": 96, "medium": MAX_UNITS, "large": MAX_UNITS}
SWITCHES = ("command_control", "long_range_small_arms", "limited_ammo", "half_range_is_close", "weak_shots")
SEIZED = {"seize_villages": "town", "seize_hills": "hill"}
STAND_IN = 1
"""The seed of the purchase that stands in for a secret one."""


def fill_tables(board: Board, units: UnitTable, combat: CombatTable, us_types: set[str]) -> None:
    if len(units.names) > MAX_KINDS:
        raise ContentError(f"more unit types than the limit of {MAX_KINDS - 1}, the shipped ones included")
    board.kind_count = len(units.names)
    for kind, (name, values) in zip(board.kinds, units.types.items(), strict=False):
        fill_kind(kind, values, units, name in us_types)
    board.kinds[board.kind_count - 1].category = Category.DUMMY
    for die, results in enumerate(result_codes(combat)):
        for column, result in enumerate(results):
            board.table[die][column] = result


def fill_rules(board: Board, rules: Rules) -> None:
    board.options.fog = Fog[rules.fog.upper()]
    board.options.reaction = Reaction[rules.reaction.upper()]
    for name in SWITCHES:
        setattr(board.options, name, getattr(rules, name))
    fill_record(board.packs, rules.model_dump())
    for place, share in enumerate(shares(board.packs)):
        board.pack_features[place] = share
    board.packed = any(board.pack_features)


def most_counters(scenario: ScenarioFile, side: int) -> int:
    return scenario.sides[side].most_counters or MOST_COUNTERS[scenario.size or "large"]


def stand_in_purchase(scenario: ScenarioFile, side: int) -> Purchase:
    """A purchase that depends on nothing secret, to show the enemy in place of the real one."""
    mission = "break" if SIDES[side] == scenario.attacker else "hold"
    return _stand_in(SIDES[side], scenario.size or "", mission, most_counters(scenario, side))


@cache
def _stand_in(side: str, size: str, mission: str, most: int) -> Purchase:
    return random_purchase(PortableRandom(STAND_IN), side, size, mission, most)


def build_records(sources: Sources) -> "Builder":
    """The battle's board and opening game, before the engine precomputes its tables of sight and distance."""
    return Builder(sources)


class Builder:
    """Fills in the records of a battle. The rule packs' `fill` functions add to them."""

    def __init__(self, sources: Sources) -> None:
        self.sources, self.scenario = sources, sources.scenario
        self.boards, self.openings = Table(Board, 1), Table(Game, 1)
        self.board, self.game = self.boards.items[0], self.openings.items[0]
        self.attacker = SIDES.index(self.scenario.attacker)
        self.zones = Zones(sources.map, sources.origin)
        self.zones.define(self.scenario.zones, ("zones",))
        self.sides = [self.deployment(side, purchase) for side, purchase in enumerate(sources.purchases)]
        self.defender = self.sides[1 - self.attacker]
        self.orders_of_battle = tuple(side.oob for side in self.sides)
        self.fill_terms()
        us_types = {member.type for member in self.sides[US].oob.members}
        fill_tables(self.board, self.sources.units, self.sources.combat, us_types)
        blank_flow(self.game.flow)
        for side in self.sides:
            side.check_room(None if side is self.defender else self.defender)
            self.fill_side(side)
        self.fill_goals()
        fill_all(self)
        self.fill_map()
        self.zone_names = tuple(name for _, name in self.zones.bits.values())

    def deployment(self, side: int, purchase: Purchase | None) -> Deployment:
        sources, spec = self.sources, self.scenario.sides[side]
        if purchase:
            self.check_terms(side, purchase)
            spec = organised(purchase, most_counters(self.scenario, side), spec.edge, spec.set_up)
        rosters = Rosters(sources.units, sources.formations, sources.origin)
        return Deployment(OrderOfBattle(side, spec, rosters, sources.rules, bool(purchase)), self.zones)

    def check_terms(self, side: int, purchase: Purchase) -> None:
        """DYO-1: a force is bought for one side, size and role."""
        file, missions = purchase.file, ATTACKS if side == self.attacker else DEFENCES
        for key, needed in (("side", [SIDES[side]]), ("size", [self.scenario.size]), ("mission", missions)):
            if getattr(file, key) not in needed:
                fault = f"is {getattr(file, key)}, and this battle needs {' or '.join(map(str, needed))}"
                raise purchase.fault(fault, key)

    def fill_terms(self) -> None:
        board, scenario = self.board, self.scenario
        board.turns, board.attacker, board.demolition_hex = scenario.turns, self.attacker, NONE
        board.wind = Direction[{"east": "e", "west": "w"}.get(scenario.wind, scenario.wind).upper()]
        board.options.concealment, board.options.night = scenario.concealment, scenario.night
        fill_rules(board, self.sources.rules)

    def fill_map(self) -> None:
        board, ground = self.board, self.sources.map
        board.width, board.height = ground.width, ground.height
        for name in ("terrain", "level", "roads", "trails"):
            for hex, value in zip(board.hexes, getattr(ground, name), strict=False):
                setattr(hex, name, value)
        for hexes, (bit, _) in self.zones.bits.items():
            for at in hexes:
                board.zones[at] |= 1 << bit

    def fill_side(self, real: Deployment) -> None:
        side, purchase = real.side, self.sources.purchases[real.side]
        army, orders = self.board.armies[side], self.game.sides[side].orders
        public = self.deployment(side, stand_in_purchase(self.scenario, side)) if purchase else real
        blank_side(self.game.sides[side])
        fill_orders(orders, real.spec, self.sources.rules.copperhead)
        for deployment, rows in ((real, self.game.units[side * MAX_UNITS :]), (public, army.pool[:])):
            for row in range(MAX_UNITS):
                blank_unit(rows[row], side, row)
            deployment.fill_rows(rows, side != self.attacker, self.scenario.concealment)
        public.fill_army(army)
        if purchase:
            self.fill_mission(orders, purchase)
            self.fill_guesses(army, public)
        else:
            army.guess_count = 1
            copy(army.guesses[0], orders)

    def missions(self, side: int) -> list[str]:
        """Those that the map allows."""
        if side != self.attacker:
            return list(DEFENCES)
        ground, half = self.sources.map, self.defender.own
        return [name for name in ATTACKS if name not in SEIZED or sites(ground, half, SEIZED[name])]

    def fill_mission(self, orders: Orders, purchase: Purchase) -> None:
        mission = purchase.file.mission
        if self.scenario.victory:
            return
        if mission not in self.missions(SIDES.index(purchase.file.side)):
            fault = (
                f"the defender's half has no named {SEIZED[mission]} to seize; choose another mission or map"
            )
            raise purchase.fault(fault, "mission")
        orders.mission, orders.unspent = Mission[mission.upper()], purchase.unspent

    def fill_guesses(self, army: Army, stand_in: Deployment) -> None:
        side = stand_in.side
        army.secret_force = True
        army.rows = army.pool_size = most_counters(self.scenario, side)
        points = sum(member.points for member in stand_in.oob.members)
        guesses = list(product(("good", "fair", "excellent"), self.missions(side)))[:MAX_GUESSES]
        army.guess_count = len(guesses)
        for index, (quality, mission) in enumerate(guesses):
            orders = army.guesses[index]
            fill_orders(orders, stand_in.spec, self.sources.rules.copperhead)
            orders.hesitation, orders.breaking = prices().qualities[quality].thresholds(points)
            if not self.scenario.victory:
                orders.mission, orders.unspent = Mission[mission.upper()], index / 100

    def fill_goals(self) -> None:
        victory = self.scenario.victory
        if not victory:
            fill_missions(self.board, self.zones, self.sides[self.attacker], self.defender)
            return
        fill_victory(self.board, victory, self.zones, self.sources.units)
        if victory.demolition:
            fill_demolition(self.board, self.game, victory.demolition, self.defender)
