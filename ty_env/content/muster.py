"""One side's counters as a scenario lists them: IDs, leaders, carriers and lots."""

from collections import Counter as Tally
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from ty_env.content.parts import SIDES
from ty_env.content.reading import ContentError, mistake, suggestion
from ty_env.content.rosters import TOO_MANY, Counter, Rosters, labels
from ty_env.content.scenario import Force, Side
from ty_env.content.units import DUMMY
from ty_env.engine.records.codes import MAX_LOTS, MAX_UNITS, US

POINTS = ({"company": 6, "executive": 4, "platoon": 3}, {"battalion": 6, "company": 3})
"""MOR-1, by side and rank."""
BANNONS_TANK = "Y66"


@dataclass(eq=False)
class Member:
    """A counter, and the force that it starts with."""

    type: str
    label: str
    category: str
    traits: list[str]
    force: str
    lot: int = 0
    points: int = 0
    home: "Member | None" = None
    mounted: bool = False

    @property
    def flies(self) -> bool:
        return self.category in ("helicopter", "aircraft")


class Muster:
    def __init__(self, side: int, spec: Side, rosters: Rosters, bannon: bool) -> None:
        self.side, self.spec, self.rosters = side, spec, rosters
        self.members: list[Member] = []
        for name, force in spec.forces.items():
            self._enlist(name, force)
        self._label()
        for name, force in spec.forces.items():
            self._load(name, force)
        self._appoint()
        if bannon and side == US:
            self._add_bannon()
        self._check()

    def fault(self, message: str, *where: str | int) -> ContentError:
        return mistake(self.rosters.origin, (SIDES[self.side], *where), message)

    def of(self, force: str) -> list[Member]:
        return [member for member in self.members if member.force == force]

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
            self.members.append(Member(counter.type, counter.label, category, traits, name, lot))
            self._check_size()
        members = self.of(name)
        if not members:
            raise self.fault("holds no counters; add units, formations or dummies", "forces", name)
        lots = len(force.lots) or len(members)
        if force.draw and not force.draw <= lots <= MAX_LOTS:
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

    def _load(self, name: str, force: Force) -> None:
        """Pair troops with carriers: those of the same ID, and then, if they are to ride, any others."""
        members = self.of(name)
        troops = [member for member in members if member.category == "troop"]
        empty = [member for member in members if "carrier" in member.traits]
        rides = force.loading == "mounted" or (force.loading == "free" and bool(force.enter))
        for same_id in (True, False)[: (force.loading != "on_foot") + rides]:
            for troop in (troop for troop in troops if not troop.home):
                fitting = (c for c in empty if c.lot == troop.lot and (c.label == troop.label or not same_id))
                if carrier := next(fitting, None):
                    empty.remove(carrier)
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
                if leader.points:
                    raise self.fault(f"{label} is a leader twice; keep one", "leaders", rank)
                leader.points = POINTS[self.side][rank]

    def _add_bannon(self) -> None:
        """BAN-2: the points go with the man."""
        tank = self.find(BANNONS_TANK)
        rider = next(
            (name for name, kind in self.rosters.table.types.items() if "rides_tanks" in kind.traits), ""
        )
        if tank and rider and tank.points and "tank" in tank.traits:
            self.members.append(
                Member(
                    rider, "Bannon", "troop", ["rides_tanks"], tank.force, tank.lot, tank.points, tank, True
                )
            )
            tank.points = 0
            self._check_size()

    def _check_size(self) -> None:
        if len(self.members) > MAX_UNITS:
            raise self.fault(TOO_MANY, "forces")

    def _check(self) -> None:
        if all(member.flies or member.category == DUMMY or member.lot for member in self.members):
            raise self.fault("has no ground unit that is sure to be in play; add one", "forces")
        for key in ("draw", "random_groups", "at_least"):
            if len(users := [name for name, force in self.spec.forces.items() if getattr(force, key)]) > 1:
                raise self.fault(
                    f"only one force of a side may have {key}; merge them", "forces", users[1], key
                )
        total = sum(member.points for member in self.members)
        if self.spec.morale and self.spec.morale.hesitation > total:
            fault = f"leaders worth {total} points can never hesitate; name more, or leave morale out"
            raise self.fault(fault, "morale")
        observes = any(member.points or "observer" in member.traits for member in self.members)
        if self.spec.artillery and not observes:
            raise self.fault("nobody can call it; name a leader, or add an observer vehicle", "artillery")
