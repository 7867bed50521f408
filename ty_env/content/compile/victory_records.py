"""Writing a scenario's `outcome` and intents into `Term` records, and into the goals that features read."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ty_env.content.field_types import SIDES, look_up
from ty_env.content.scenario import victory_terms
from ty_env.content.scenario.clock import last_turn_by
from ty_env.engine.packs.operations.records import MAX_TERMS, Measure, Role, Term
from ty_env.engine.records.codes import MAX_GOALS, MAX_TURNS, NONE, Aim
from ty_env.files import ContentError, Where, content_error

if TYPE_CHECKING:
    from ty_env.content.compile.battle_records import Builder
    from ty_env.content.maps.zones import Hexes

_MEASURES = {
    "exit": Measure.EXITS,
    "contain": Measure.EXITS,
    "exits": Measure.EXITS,
    "destroy": Measure.LOSSES,
    "company": Measure.COMPANY_OUT,
    "survivors": Measure.SURVIVORS_OUT,
    "more": Measure.HEAVIER_LOSSES,
}
_CLASSES = {"vehicles": ("vehicle",), "troops": ("troop",), "ground": ("vehicle", "troop")}
_AIMS = {"hold": Aim.HOLD, "occupy": Aim.OCCUPY, "clear": Aim.CLEAR, "reach": Aim.OCCUPY}
_COUNTING = ("exit", "contain", "exits", "destroy", "company", "line", "transfer")

Listing = tuple[Role, int, victory_terms.Term, Where]
"""A term's role and clause, and where the file has it."""


def fill_outcome(build: "Builder") -> None:
    _Writer(build).fill()


class _Writer:
    def __init__(self, build: "Builder") -> None:
        self.build, self.board, self.zones = build, build.board, build.zones
        self.outcome: victory_terms.VictoryTerms = build.scenario.outcome
        self.goals: dict[tuple[Aim, int], int] = {}
        self.aims: tuple[list[int], list[int]] = [], []
        self.exits: list[dict[str, Hexes]] = [{}, {}]

    def fault(self, where: Where, message: str) -> ContentError:
        return content_error(self.zones.origin, where, message)

    def fill(self) -> None:
        terms, otherwise = self.board.terms, self.outcome.otherwise
        terms.has_outcome, terms.scored = True, self.outcome.scored
        terms.default_winner = SIDES.index(otherwise) if otherwise in SIDES else NONE
        for side in range(2):
            self.fill_side(side)
        terms.hunt_goal = self.goal(Aim.KILL_RATIO, NONE, 1)
        for side, army in enumerate(self.board.armies):
            aims = list(dict.fromkeys(self.aims[side] or self.aims[1 - side] or [terms.hunt_goal]))
            sited = [place for place in aims if place != terms.hunt_goal] or aims
            army.terms.aim_count = len(sited)
            for index, place in enumerate(sited):
                army.terms.aims[index] = place
            if exits := self.exits[side]:
                army.exit_zone = self.zones.bit(frozenset().union(*exits.values()), " or ".join(exits))

    def listings(self, side: int) -> Iterator[Listing]:
        name, own = SIDES[side], self.outcome.sides[side]
        for role, clauses in ((Role.WINS, own.wins), (Role.DRAWS, own.draws)):
            for place, clause in enumerate(clauses):
                yield from (
                    (role, place, term, ("outcome", name, role.name.lower(), place)) for term in clause.any
                )
        for place, term in enumerate(own.points):
            yield Role.POINTS, place, term, ("outcome", name, "points", place)
        for place, term in enumerate(self.build.scenario.sides[side].intent):
            if self.board.packs.force_orders:
                yield Role.INTENT, place, term, (name, "intent", place)

    def fill_side(self, side: int) -> None:
        terms, listings = self.board.armies[side].terms, list(self.listings(side))
        if len(listings) > MAX_TERMS:
            raise self.fault(
                ("outcome", SIDES[side]), f"has more terms and intents than the limit of {MAX_TERMS}"
            )
        for verb in ("reach", "transfer"):
            if len({str(getattr(given, verb)) for _, _, given, _ in listings if given.verb == verb}) > 1:
                raise self.fault(
                    ("outcome", SIDES[side]), f"a side may have only one `{verb}` term; remove the others"
                )
        intends = any(role == Role.INTENT for role, *_ in listings)
        terms.price, terms.term_count = self.outcome.sides[side].price, len(listings)
        for term, (role, clause, given, where) in zip(terms.victory_terms, listings, strict=False):
            term.role, term.clause, term.goal = role, clause, NONE
            self.fill_term(term, given, side, where)
            if (role == Role.INTENT or not intends) and given.verb != "transfer":
                self.steer(term, given, side)

    def fill_term(self, term: Term, given: victory_terms.Term, side: int, where: Where) -> None:
        verb, value = given.verb, getattr(given, given.verb)
        word = value if verb in ("exit", "destroy") and value in _MEASURES else verb
        term.measure = _MEASURES[word] if word in _MEASURES else Measure[verb.upper()]
        against = verb in ("contain", "destroy", "line") or given.exits == SIDES[1 - side]
        term.side, term.at_most, term.zone, term.amount = side ^ against, verb == "contain", NONE, 1
        term.deadline = last_turn_by(self.build, given.by, (*where, "by")) if given.by else MAX_TURNS
        if given.double_until:
            term.doubled_until = last_turn_by(self.build, given.double_until, (*where, "double_until"))
        if given.through:
            hexes = self.zones.at_edge(given.through, (*where, "through"))
            term.zone, self.exits[term.side][given.through] = self.zones.bit(hexes, given.through), hexes
        elif verb in _AIMS:
            term.zone = self.zones.bit(self.zones.read(value, (*where, verb)), value)
        if verb in _COUNTING:
            self.fill_counted(term, given, where)
            self.fill_amount(term, given, where)
        self.fill_table(term, given)

    def fill_counted(self, term: Term, given: victory_terms.Term, where: Where) -> None:
        deployment, table = self.build.sides[term.side], self.build.sources.units
        forces = list(deployment.spec.forces)
        types = {table.find(name, self.zones.origin, where) for name in given.types or given.transfer}
        origin, lacks = self.zones.origin, f"{SIDES[term.side]} has no force"
        named = [
            look_up(name, forces, f"{lacks} {name}", origin, (*where, "forces")) for name in given.forces
        ]
        sure = [name for name in forces if not deployment.spec.forces[name].joins_on]
        usual = _CLASSES["ground"] + ("helicopter",) * (not given.through)
        categories = _CLASSES.get(given.only or "", usual)
        for row, member in enumerate(deployment.oob.members):
            fits = member.category in categories and member.force in (named or sure)
            if fits and (not types or member.type in types):
                term.counted[row] = 1
                term.haunts |= 1 << deployment.bits[member.force]
        term.forces = sum(1 << forces.index(name) + 1 for name in set(named)) if given.company else 0

    def fill_amount(self, term: Term, given: victory_terms.Term, where: Where) -> None:
        """A share is rounded so that it is met exactly when the share is."""
        value, total = str(getattr(given, given.verb)), sum(term.counted)
        if value == "all":
            term.amount = total
        elif value.endswith("%"):
            term.amount = (int(value[:-1]) * total + (0 if term.at_most else 99)) // 100
        elif value.isdecimal():
            term.amount = int(value)
        if term.role in (Role.WINS, Role.DRAWS) and not total:
            raise self.fault(where, f"matches no {SIDES[term.side]} unit; check its types, forces and only")
        term.amount = max(term.amount, int(not term.at_most and given.line is None))

    def fill_table(self, term: Term, given: victory_terms.Term) -> None:
        table = given.table
        if given.bonus is not None:
            table = {0: given.bonus, term.amount + 1: 0} if term.at_most else {term.amount: given.bonus}
        term.step_count = len(table)
        for place, step in enumerate(sorted(table)):
            term.steps[place], term.points[place] = step, table[step]

    def steer(self, term: Term, given: victory_terms.Term, side: int) -> None:
        if term.side != side:
            term.goal = self.goal(Aim.KILL_RATIO, NONE, 1)
        elif given.verb in _AIMS:
            term.goal = self.goal(_AIMS[given.verb], term.zone, int(given.verb != "clear"))
        else:
            term.goal = self.goal(Aim.EXIT, term.zone, term.amount)
        self.aims[side].append(term.goal)

    def goal(self, aim: Aim, zone: int, count: int) -> int:
        if (aim, zone) not in self.goals:
            if self.board.goal_count == MAX_GOALS:
                raise self.fault(("outcome",), f"names more different goals than the limit of {MAX_GOALS}")
            goal, self.goals[aim, zone] = self.board.goals[self.board.goal_count], self.board.goal_count
            goal.aim, goal.zone, goal.count, goal.kind = aim, zone, count, NONE
            self.board.goal_count += 1
        return self.goals[aim, zone]
