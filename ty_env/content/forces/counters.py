"""One side's counters as a scenario lists them: IDs, leaders, carriers and lots."""

from collections import Counter as Tally
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from ty_env.content.field_types import SIDES
from ty_env.content.forces.carrier_loads import room_in
from ty_env.content.forces.formations import TOO_MANY, Counter, Rosters, labels
from ty_env.content.options.choices import Rules
from ty_env.content.scenario.scenario_file import Force, Side
from ty_env.content.units.unit_table import DUMMY
from ty_env.engine.records.codes import MAX_LOTS, MAX_UNITS, US
from ty_env.files import ContentError, content_error, suggestion

POINTS = ({"company": 6, "executive": 4, "platoon": 3}, {"battalion": 6, "company": 3})
"""MOR-1, by side and rank."""
BANNONS_TANK = "Y66"
GUN_TEAM, WEAPON_TEAM, LONGEST_ID = "M", "W", 8
"""What a team adds to the ID of its squad (FF-32) or its vehicle (FF-35)."""


@dataclass(eq=False)
class Member:
    """A counter, and the force that it starts with."""

    type: str
    label: str
    category: str
    traits: list[str]
    force: str
    listing: Counter
    """How the file listed it, or the unit that it came with."""
    lot: int = 0
    points: int = 0
    home: "Member | None" = None
    mounted: bool = False
    squad: str = ""
    """The ID that it was listed under, if it is the second team of a squad."""

    @property
    def flies(self) -> bool:
        return self.category in ("helicopter", "aircraft")


class OrderOfBattle:
    """All of one side's counters, with their IDs, leaders and carriers."""

    def __init__(self, side: int, spec: Side, rosters: Rosters, rules: Rules, bought: bool = False) -> None:
        """A force that was bought has as many counters as its buyer paid for, so none makes teams."""
        self.side, self.spec, self.rosters, self.rules = side, spec, rosters, rules
        self.members: list[Member] = []
        for name, force in spec.forces.items():
            self._enlist(name, force)
        self._label()
        if rules.fire_teams and not bought:
            self._split_squads()
        for name, force in spec.forces.items():
            self._load(name, force)
        self._appoint()
        if rules.bannon and side == US:
            self._add_bannon()
        if rules.dismount_weapons and not bought:
            self._add_weapon_teams()
        self._check()

    def fault(self, message: str, *where: str | int) -> ContentError:
        return content_error(self.rosters.origin, (SIDES[self.side], *where), message)

    def of(self, force: str) -> list[Member]:
        return [member for member in self.members if member.force == force]

    def lot_count(self, force: str) -> int:
        return len(self.spec.forces[force].lots) or max(member.lot for member in self.of(force))

    def find(self, label: str) -> Member | None:
        """MOR-2: of a troop and its carrier, the troop."""
        found = [member for member in self.members if member.label == label.upper()]
        return min(found, key=lambda member: member.category != "troop", default=None)

    def _lots(self, name: str, force: Force) -> Iterator[tuple[int, Counter]]:
        where = (SIDES[self.side], "forces", name)
        for index, lot in enumerate(force.lots):
            yield from (
                (index + 1, counter) for counter in self.rosters.counters(lot, (*where, "lots", index))
            )
        for index, counter in enumerate(self.rosters.counters(force, where)):
            yield index + 1 if force.draw else 0, counter

    def _enlist(self, name: str, force: Force) -> None:
        for lot, counter in self._lots(name, force):
            kind = self.rosters.table.types.get(counter.type)
            category, traits = (kind.category, list[str](kind.traits)) if kind else (DUMMY, [])
            if kind and kind.gear.detached:
                fault = f"{counter.type} comes with its vehicle under dismount_weapons; leave it out"
                raise self.fault(fault, "forces", name)
            self.members.append(Member(counter.type, counter.label, category, traits, name, counter, lot))
            self._check_size()
        members = self.of(name)
        if not members:
            raise self.fault("holds no counters; add units, formations or dummies", "forces", name)
        if force.draw and not force.draw <= (lots := self.lot_count(name)) <= MAX_LOTS:
            fault = f"draws {force.draw} of {lots} lots; draw no more than there are, from {MAX_LOTS} at most"
            raise self.fault(fault, "forces", name, "draw")
        if force.enter and any(member.category == DUMMY for member in members):
            raise self.fault("dummies cannot enter; put them in a force that sets up", "forces", name)

    def _label(self) -> None:
        taken = Tally((member.label, member.category == "troop") for member in self.members if member.label)
        for member in reversed(self.members):
            if taken[member.label, member.category == "troop"] > 1:
                fault = f"the ID {member.label} is used twice; only a troop and a vehicle may share one"
                raise self.fault(fault, "forces", member.force)
        used = {label for label, _ in taken}
        spare = (label for number in count(1) if (label := f"{'UR'[self.side]}{number:02}") not in used)
        for member in self.members:
            member.label = member.label or next(spare)

    def _team(self, parent: Member, name: str, ending: str) -> Member:
        label, table = parent.label + ending, self.rosters.table
        if ending and (len(label) > LONGEST_ID or self.find(label)):
            fault = (
                f"{parent.type} {parent.label} has a team, whose ID {label} is too long or taken; rename it"
            )
            raise self.fault(fault, "forces", parent.force)
        name = table.find(name)
        if table.types[name].category != "troop":
            raise self.fault(f"the team of {parent.type} is {name}; name a troop", "forces", parent.force)
        traits = list[str](table.types[name].traits)
        return Member(name, label, "troop", traits, parent.force, parent.listing, parent.lot)

    def _split_squads(self) -> None:
        """FF-32."""
        where = (SIDES[self.side], "whole_squads")
        whole = labels(self.spec.whole_squads or "0", self.rosters.origin, where)
        troops = [member for member in self.members if member.category == "troop"]
        if stray := [label for label in whole if all(troop.label != label for troop in troops)]:
            raise self.fault(
                f"no troop has the ID {stray[0] or self.spec.whole_squads}; name squads", where[1]
            )
        for squad in troops:
            gear = self.rosters.table.types[squad.type].gear
            if gear.rifle_team and gear.gun_team and squad.label not in whole:
                gunners = replace(self._team(squad, gear.gun_team, GUN_TEAM), squad=squad.label)
                place = self.members.index(squad)
                self.members[place : place + 1] = self._team(squad, gear.rifle_team, ""), gunners
        self._check_size("fire_teams")

    def _add_weapon_teams(self) -> None:
        """FF-35. They are not among the troops that set up or ride."""
        for vehicle in [member for member in self.members if member.category == "vehicle"]:
            if name := self.rosters.table.types[vehicle.type].gear.weapon_team:
                team = self._team(vehicle, name, WEAPON_TEAM)
                if not self.rosters.table.types[team.type].gear.detached:
                    fault = f"the weapon team of {vehicle.type} is {name}; give that the gear `detached`"
                    raise self.fault(fault, "forces", vehicle.force)
                self.members.append(replace(team, category="weapon"))
        self._check_size("dismount_weapons")

    def _load(self, name: str, force: Force) -> None:
        """Pair troops with carriers: those of the same ID, and then, if they are to ride, any others.

        Bannon rides only in tanks (BAN-1), so if he is listed he starts without a carrier.
        """
        members = self.of(name)
        troops = [m for m in members if m.category == "troop" and "rides_tanks" not in m.traits]
        types, flown = self.rosters.table.types, force.loading == "mounted"
        rooms = {c: room_in(types[c.type], self.rules, flown) for c in members if c.category != DUMMY}
        rides = force.loading == "mounted" or (force.loading == "free" and bool(force.enter))
        for same_id in (True, False)[: (force.loading != "on_foot") + rides]:
            for troop in (troop for troop in troops if not troop.home):
                label = troop.squad or troop.label
                near = (c for c in rooms if c.lot == troop.lot and (c.label == label or not same_id))
                if carrier := next((c for c in near if rooms[c].take(types[troop.type], self.rules)), None):
                    troop.home, troop.mounted = carrier, rides
        walker = next((troop for troop in troops if not troop.home), None)
        if walker and force.loading == "mounted":
            fault = f"{walker.type} {walker.label} has no carrier to ride in; add one, or make loading free"
            raise self.fault(fault, "forces", name, "loading")

    def _appoint(self) -> None:
        for rank, ids in self.spec.leaders.model_dump(exclude_none=True).items():
            if rank not in POINTS[self.side]:
                fault = f"this side has no such leaders; use {', '.join(POINTS[self.side])}"
                raise self.fault(fault, "leaders", rank)
            for label in labels(ids, self.rosters.origin, (SIDES[self.side], "leaders", rank)):
                leader = self.find(label)
                if not leader or leader.flies or leader.category == DUMMY:
                    known = [m.label for m in self.members if not m.flies and m.category != DUMMY]
                    fault = f"no ground unit has the ID {label or ids}; {suggestion(label, known)}"
                    raise self.fault(fault, "leaders", rank)
                if self.rules.border_police and self.rosters.table.types[leader.type].gear.police:
                    raise self.fault(f"police neither lead nor observe; leave {label} out", "leaders", rank)
                if leader.points:
                    raise self.fault(f"{label} is listed as a leader twice; keep one", "leaders", rank)
                leader.points = POINTS[self.side][rank]

    def _add_bannon(self) -> None:
        """BAN-2: the points go with the man."""
        tank = self.find(BANNONS_TANK)
        rider = next(
            (name for name, kind in self.rosters.table.types.items() if "rides_tanks" in kind.traits), ""
        )
        if tank and rider and tank.points and "tank" in tank.traits:
            bannon = replace(tank, type=rider, label="Bannon", category="troop", traits=["rides_tanks"])
            self.members.append(replace(bannon, home=tank, mounted=True))
            tank.points = 0
            self._check_size()

    def _check_size(self, option: str = "") -> None:
        if len(self.members) > MAX_UNITS:
            raise self.fault(f"{TOO_MANY}, or turn {option} off" if option else TOO_MANY, "forces")

    def _check(self) -> None:
        if all(member.flies or member.category == DUMMY or member.lot for member in self.members):
            raise self.fault("has no ground unit, apart from any in a `draw`; add one", "forces")
        for key in ("draw", "random_groups", "at_least"):
            if len(users := [name for name, force in self.spec.forces.items() if getattr(force, key)]) > 1:
                raise self.fault(
                    f"only one force of a side may have {key}; merge them", "forces", users[1], key
                )
        total = sum(member.points for member in self.members)
        if self.spec.morale and self.spec.morale.hesitation > total:
            fault = f"the leaders are worth {total} points, less than `hesitation`; name more, or lower it"
            raise self.fault(fault, "morale")
        observes = any(member.points or "observer" in member.traits for member in self.members)
        if self.spec.artillery and not observes:
            raise self.fault(
                "no unit can observe for it; name a leader, or add a FISTV or an ACRV", "artillery"
            )
