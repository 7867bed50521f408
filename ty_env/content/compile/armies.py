"""Writing one side's order of battle into its `Army`, its `Orders` and its units in the opening game."""

from collections import Counter
from collections.abc import Sequence

from ty_env.content.field_types import EDGES, SIDES
from ty_env.content.forces.counters import Member, OrderOfBattle
from ty_env.content.forces.platoons import organise
from ty_env.content.maps.zones import Hexes, Zones
from ty_env.content.scenario.scenario_file import Force, RandomGroups, Side
from ty_env.content.units.unit_table import DUMMY
from ty_env.engine.records.board import Army
from ty_env.engine.records.codes import MAX_UNITS, NONE, US, Edge, Loading, Salvo, Status
from ty_env.engine.records.game import Orders, Unit

STACK = 4
USUAL = (("M1", "M3", "US infantry"), ("T-72", "BMP-1", "Soviet infantry"))


def friendly_edge(side: int, spec: Side) -> str:
    return spec.edge or EDGES[side]


def own_zone(side: int, spec: Side) -> str:
    """RUL-68: its own half, unless the scenario says otherwise."""
    return spec.set_up or f"{friendly_edge(side, spec)} half"


def fill_orders(orders: Orders, spec: Side, copperhead: bool) -> None:
    if spec.morale:
        orders.hesitation, orders.breaking = spec.morale.hesitation, spec.morale.breaking
    for work, number in enumerate(spec.works.model_dump().values()):
        orders.works[work] = number
    if spec.artillery:
        stock = list(spec.artillery.salvoes.model_dump().values())
        orders.batteries = spec.artillery.batteries
        orders.salvoes = sum(stock) if spec.artillery.limit is None else spec.artillery.limit
        for salvo, number in enumerate(stock):
            orders.stock[salvo] = number if copperhead or salvo != Salvo.COPPERHEAD else 0


class Deployment:
    """Where a side's counters start."""

    def __init__(self, oob: OrderOfBattle, zones: Zones) -> None:
        self.oob, self.zones = oob, zones
        self.side, self.spec = oob.side, oob.spec
        self.key = SIDES[self.side]
        # These two come first and always, so that the zones' numbers betray no purchase.
        self.own = zones.read(own_zone(self.side, self.spec), (self.key, "set_up"))
        self.own_bit = zones.bit(self.own, own_zone(self.side, self.spec))
        edge = f"{friendly_edge(self.side, self.spec)} edge"
        self.edge_bit = zones.bit(zones.read(edge, (self.key, "edge")), edge)
        self.platoons = organise(oob)
        self.bits: dict[str, int] = {}
        self.areas = {name: self._area(name, force) for name, force in self.spec.forces.items()}

    def _area(self, name: str, force: Force) -> Hexes:
        where = (self.key, "forces", name)
        if force.enter:
            area = self.zones.at_edge(force.enter, (*where, "enter"))
        else:
            area = self.zones.read(force.set_up, (*where, "set_up")) if force.set_up else self.own
        self.bits[name] = self.zones.bit(area, force.enter or force.set_up or "")
        return area

    def placed(self, zone: Hexes, wholly: bool) -> list[Member]:
        """The counters that must set up in this zone, or else those that may."""
        names = {
            name
            for name, area in self.areas.items()
            if not self.spec.forces[name].enter and (area <= zone if wholly else area & zone)
        }
        return [m for m in self.oob.members if m.force in names and not m.flies and not m.mounted]

    def check_room(self, defender: "Deployment | None") -> None:
        """RUL-9, RUL-31 and RUL-55: whatever is placed first, the rest must fit."""
        if (works := sum(self.spec.works.model_dump().values())) > len(self.own):
            fault = f"{works} works do not fit the side's set_up of {len(self.own)} hexes; widen it"
            raise self.oob.fault(fault, "works")
        for area, name in {area: name for name, area in reversed(self.areas.items())}.items():
            counters = self.placed(area, wholly=True)
            vehicles = sum(member.category == "vehicle" for member in counters)
            barred = defender.may_take(area) if defender else 0
            if counters and max(vehicles, 1) > STACK * (len(area) - barred):
                lost = f", of which the defender may take {barred}" if barred else ""
                fault = f"{vehicles} vehicles must set up in {len(area)} hexes{lost}, and {STACK} fill a hex"
                raise self.oob.fault(f"the zone is overfull: {fault}; widen it", "forces", name, "set_up")

    def may_take(self, zone: Hexes) -> int:
        counters = self.placed(zone, wholly=False)
        shared = zone & frozenset().union(*{self.areas[member.force] for member in counters})
        return min(len(counters), len(shared)) + min(self.spec.works.ditches, len(zone & self.own))

    def fill_army(self, army: Army) -> None:
        spec = self.spec
        army.rows = army.pool_size = len(self.oob.members)
        army.thermal = self.side == US
        army.edge = Edge[friendly_edge(self.side, spec).upper()]
        army.edge_choices = sum(1 << self._choice(edge) for edge in set(spec.secret_edge))
        army.exit_zone = army.first_groups_zone = NONE
        army.works_zone = self.own_bit
        army.waves, army.company_morale = spec.waves, spec.company_morale
        army.drawn_morale = bool(spec.morale and spec.morale.follows_draw)
        for name, force in spec.forces.items():
            self._fill_quotas(army, name, force)
            self._fill_groups(army, name, force)
            if force.draw:
                army.lots, army.draws = self.oob.lot_count(name), force.draw
        for row, member in enumerate(self.oob.members):
            army.must_enter[row] = spec.forces[member.force].must_enter and not member.flies
            army.platoons[row] = self.platoons.numbers[row]
        for role, name in enumerate(self._typical()):
            army.typical[role] = self.oob.rosters.table.names.index(name)

    def _choice(self, name: str) -> Edge:
        edge = Edge[name.upper()]
        entries = [self.areas[key] for key, force in self.spec.forces.items() if force.enter]
        if not entries or any(area.isdisjoint(self.zones.map.edge(edge)) for area in entries):
            raise self.oob.fault(
                f"every force that enters must be able to use the {name} edge", "secret_edge"
            )
        return edge

    def _fill_quotas(self, army: Army, name: str, force: Force) -> None:
        counters = [member for member in self.oob.of(name) if not member.flies and not member.mounted]
        if (asked := sum(quota.counters for quota in force.at_least)) > len(counters):
            fault = f"asks for {asked} counters of a force of {len(counters)}; lower it"
            raise self.oob.fault(fault, "forces", name, "at_least")
        unstacked = sum(member.category != "vehicle" for member in counters)
        for index, quota in enumerate(force.at_least):
            where = ("forces", name, "at_least", index, "in")
            hexes = self.zones.read(quota.zone, (self.key, *where)) & self.areas[name]
            if not hexes or STACK * len(hexes) + unstacked < quota.counters:
                raise self.oob.fault(
                    "too few of its hexes are in the force's set_up; enlarge either zone", *where
                )
            army.quotas[index].zone = self.zones.bit(hexes, quota.zone)
            army.quotas[index].count = quota.counters
            army.quota_count = index + 1

    def _fill_groups(self, army: Army, name: str, force: Force) -> None:
        if groups := force.random_groups:
            where = ("forces", name, "random_groups", "first_in")
            hexes = self.zones.read(groups.first_in, (self.key, *where)) & self.areas[name]
            if not hexes:
                raise self.oob.fault("lies outside the force's set_up; make the two zones overlap", *where)
            army.group_size, army.group_gap, army.first_groups = groups.size, groups.gap, groups.first
            army.first_groups_zone = self.zones.bit(hexes, groups.first_in)
            self._check_anchors(name, groups)

    def _check_anchors(self, name: str, groups: RandomGroups) -> None:
        elements = sum(not member.home and not member.flies for member in self.oob.of(name))
        free = self.areas[name]
        for _ in range(0, elements, groups.size):
            if not free:
                fault = f"the force's set_up has no room for its groups {groups.gap} apart; lower the gap"
                raise self.oob.fault(fault, "forces", name, "random_groups")
            free -= self.zones.within(frozenset([min(free)]), groups.gap - 1)

    def _typical(self) -> list[str]:
        tallies: list[Counter[str]] = [Counter() for _ in range(3)]
        for member in self.oob.members:
            if member.category == "vehicle":
                tallies["tank" not in member.traits][member.type] += 1
            elif member.category == "troop" and "rides_tanks" not in member.traits:
                tallies[2][member.type] += 1
        usual = [name if name in self.oob.rosters.table.types else DUMMY for name in USUAL[self.side]]
        return [max(tally, key=tally.__getitem__, default=usual[role]) for role, tally in enumerate(tallies)]

    def fill_rows(self, rows: Sequence[Unit], defends: bool, concealment: bool) -> None:
        members = self.oob.members
        for unit, member in zip(rows, members, strict=False):
            self._fill_row(unit, member, defends, concealment)
            if member.home:
                carrier = members.index(member.home)
                unit.home = self.side * MAX_UNITS + carrier
                if member.mounted:
                    unit.partner, rows[carrier].partner = unit.home, self.side * MAX_UNITS + unit.handle

    def _fill_row(self, unit: Unit, member: Member, defends: bool, concealment: bool) -> None:
        force = self.spec.forces[member.force]
        unit.label = int.from_bytes(member.label.encode(), "little")
        unit.kind = self.oob.rosters.table.names.index(member.type)
        unit.points, unit.lot = member.points, member.lot
        unit.company = int(member.label[0]) if member.label[0].isdigit() else NONE
        unit.bridge = int("bridgelayer" in member.traits)
        unit.status = _status(member, force)
        if member.flies:
            unit.zone, unit.anonymous = self.edge_bit, member.lot > 0 and concealment
            return
        unit.zone = self.bits[member.force]
        if member.category == "troop":
            walks = force.loading == "on_foot" or force.enter
            unit.loading = Loading.MOUNTED if member.mounted else Loading.ON_FOOT if walks else Loading.FREE
        unit.in_quota = bool(force.at_least) and not member.mounted
        unit.grouped = bool(force.random_groups)
        hidden = defends or self.spec.firing_positions or member.category == DUMMY or member.lot > 0
        unit.in_position = hidden and not force.enter and not member.mounted
        unit.anonymous = hidden and not force.enter and concealment


def _status(member: Member, force: Force) -> Status:
    if member.lot:
        return Status.ABSENT
    if member.flies:
        return Status.AWAITED
    if member.mounted:
        return Status.RIDING
    return Status.WAITING if force.enter else Status.UNPLACED
