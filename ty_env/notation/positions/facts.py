"""The keys of a position, each tied to a field of a record, for reading, writing and the schema."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, Literal, Protocol

from pydantic import BeforeValidator, Field

from ty_env.content import Battle
from ty_env.engine.actions import Verb
from ty_env.engine.records import codes
from ty_env.engine.records.codes import MAX_UNITS, NONE, Category, Direction, Salvo, Stage
from ty_env.files import Schema, Whole, keyword, shown, suggestion
from ty_env.terms import SIDES

MOST = 9999
"""For tallies, which must fit 16 bits however play goes on."""


class Lookup(Protocol):
    battle: Battle

    def find(self, reference: Any, side: int | None) -> int:
        """The index of the unit meant."""


@dataclass(frozen=True)
class Form:
    """How one kind of value stands in JSON."""

    annotation: Any
    write: Callable[[Battle, Any], Any] = lambda battle, value: value
    read: Callable[[Lookup, Any, int | None], Any] = lambda lookup, value, side: value
    blank: Any = 0


@dataclass(frozen=True)
class Fact:
    key: str
    form: Form
    meaning: str
    field: str = ""
    """In the record, where that has another name."""

    @property
    def name(self) -> str:
        return self.field or self.key


def names(code: type[IntEnum]) -> tuple[str, ...]:
    return tuple(member.name.lower() for member in code)


def one_of(words: Sequence[str]) -> Any:
    """An annotation that takes the words in any letter case."""
    proper = {keyword(word): word for word in words}

    def tidy(value: Any) -> Any:
        if not isinstance(value, str) or keyword(value) not in proper:
            raise ValueError(f"{shown(value)} is not known here; {suggestion(value, words)}")
        return proper[keyword(value)]

    return Annotated[Literal[tuple(words)], BeforeValidator(tidy)]


def choice(words: Sequence[str], first: int = 0, blank: int = NONE) -> Form:
    return Form(
        one_of(words),
        lambda battle, value: words[value - first] if value != NONE else None,
        lambda lookup, word, side: words.index(word) + first,
        blank,
    )


def number(highest: int, lowest: int = 0, blank: int = 0) -> Form:
    return Form(Annotated[Whole, Field(ge=lowest, le=highest)], blank=blank)


DIRECTIONS = tuple(direction.name for direction in Direction)
PHASES, DECISIONS = names(codes.Phase), names(Stage)[: Stage.OVER]
WEAPONS, SALVOES, WORKS = names(codes.Weapon), names(Salvo), names(codes.Work)
CATEGORIES, EDGES = names(Category), names(codes.Edge)
SideName = one_of(SIDES)
Row = Annotated[Whole, Field(ge=0, lt=MAX_UNITS)]
Id = Annotated[str, Field(pattern=r"^[!-~]{1,8}$")]
TypeName = Annotated[str, Field(min_length=1, max_length=200)]


class UnitReference(Schema):
    """As much of this as tells the unit from the others."""

    side: SideName | None = None  # type: ignore[valid-type]
    row: Row | None = None
    id: Id | None = None
    type: TypeName | None = None


def _spelt_out(value: Any) -> Any:
    return {"id": value} if isinstance(value, str) else {"row": value} if isinstance(value, int) else value


Reference = Annotated[UnitReference, BeforeValidator(_spelt_out, UnitReference | int | str)]

FLAG = Form(bool)
SIDE = choice(SIDES)
DIRECTION = choice(DIRECTIONS)
AIR_ATTACK = choice(("strafe", "bomb"), Verb.STRAFE)
SHELLS = choice(SALVOES[: Salvo.SMOKE])
HEX = Form(
    Annotated[str, Field(max_length=20)],
    lambda battle, hex: battle.map.label(hex) if hex != NONE else None,
    lambda lookup, label, side: lookup.battle.map.hex(label),
    NONE,
)
FRIEND = Form(
    Reference,
    lambda battle, index: index % MAX_UNITS,
    lambda lookup, unit, side: lookup.find(unit, side),
    NONE,
)
ANY_UNIT = Form(
    Reference,
    lambda battle, index: {"side": SIDES[index // MAX_UNITS], "row": index % MAX_UNITS},
    lambda lookup, unit, side: lookup.find(unit, None),
    NONE,
)
WEAPON_SET = Form(
    Annotated[list[one_of(WEAPONS)], Field(max_length=len(WEAPONS))],  # type: ignore[misc]
    lambda battle, bits: [name for bit, name in enumerate(WEAPONS) if bits >> bit & 1],
    lambda lookup, words, side: sum(1 << WEAPONS.index(word) for word in set(words)),
)
HALVES = Form(
    Annotated[float, Field(ge=0, le=500, multiple_of=0.5, allow_inf_nan=False)],
    lambda battle, halves: halves / 2,
    lambda lookup, points, side: round(2 * points),
)

STATUS = Fact("status", choice(names(codes.Status)), "Where it is. By default on the map, or riding.")
PLACE = Fact("hex", HEX, "Where it stands, or where it was destroyed or left the map.")
FACING = Fact("facing", choice(DIRECTIONS, blank=0), "A vehicle's. By default away from its own edge.")
UNIT_STATE = (
    Fact("points", number(99), "A leader's morale points."),
    Fact("damaged", FLAG, "A vehicle that cannot move, and attacks at half strength."),
    Fact("pinned", number(2), "Ends of its own player-turns until a troop's pin lifts."),
    Fact("in_position", FLAG, "In firing position, and so able to react."),
    Fact("anonymous", FLAG, "The enemy does not know what it is."),
    Fact("concealed", FLAG, "Hidden in cover. By default so for an anonymous counter in cover."),
    Fact("spotted", FLAG, "Derived. Of a side's own units, what would hold if no enemy were a dummy."),
    Fact("out_of_command", FLAG, "Failed its command roll in this player-turn."),
    Fact("frozen", FLAG, "May not move in this player-turn, since its company has lost its commander."),
    Fact("done", FLAG, "Has had its turn in this phase."),
    Fact("moved", FLAG, "Has moved in this player-turn."),
    Fact("spent", HALVES, "Movement points spent in this player-turn."),
    Fact("halted", FLAG, "May spend no more movement in this player-turn."),
    Fact("intruder", FLAG, "Came into a hex that the enemy held."),
    Fact("fired", WEAPON_SET, "Weapons fired in this player-turn."),
    Fact("fired_now", WEAPON_SET, "Weapons fired in this phase."),
    Fact("reacted", FLAG, "Has used its reaction fire in this phase."),
    Fact("missiles_fired", number(99), "In the whole game."),
    Fact("passes", number(3), "Flown by an aircraft."),
    Fact("bridge", choice(("none", "carried", "started", "nearly_laid"), blank=0), "A bridgelayer's."),
    Fact("poses_as", choice(CATEGORIES[:2]), "What a dummy passes for under shellfire."),
    Fact("last_seen", HEX, "Where the enemy last saw it."),
    Fact("group", number(127, blank=NONE), "Its random set-up group."),
)
UNIT_DETAILS = (
    Fact("seems_anonymous", FLAG, "The umpire's: `anonymous` as its owner supposes it."),
    Fact("seems_spotted", FLAG, "The umpire's, derived: `spotted` as its owner supposes it."),
    Fact("company", number(9, NONE), "0 is the battalion's headquarters, and -1 none."),
    Fact("engineer", FLAG, "May blow the bridge."),
    Fact("zone", number(codes.MAX_ZONES - 1, NONE), "Where it sets up or enters, by the battle's numbers."),
    Fact("loading", choice(names(codes.Loading)), "How a troop may set up."),
    Fact("lot", number(codes.MAX_LOTS), "Its lot in a variant's draw."),
    Fact("in_quota", FLAG, "Counts toward the set-up quotas."),
    Fact("grouped", FLAG, "Sets up in a random group."),
)
"""Written only where they differ from the scenario's list, or from the keys above."""
UNIT_LINKS = (
    Fact("passenger", FRIEND, "The troop that it carries. Either end of the pair will do.", "partner"),
    Fact("carrier", FRIEND, "The vehicle that it rides in.", "partner"),
    Fact("home", FRIEND, "The carrier with which a troop sets up, until it has."),
)
HANDLE = Fact("handle", Form(Row), "The umpire's: the row under which the enemy knows it.")

SIDE_TALLIES = (
    Fact("losses", number(MOST), "Morale points lost. By default those of its destroyed leaders."),
    Fact("vehicles_lost", number(MOST), "By default its destroyed vehicles and helicopters."),
    Fact("mines_unfound", number(MOST), "Hexes that it may have mined in secret, less those since found."),
    Fact("deployed", FLAG, "Its set-up is complete. By default so outside the set-up phase."),
)
SIDE_STATE = (
    Fact("hesitated", FLAG, "Has reached its hesitation level."),
    Fact("broken", FLAG, "Has broken, and its units have been lifted."),
    Fact("exits", number(MOST), "What has left the map toward its goal."),
    Fact("waves_used", number(99), "Waves that have broken and been replaced."),
    Fact("wave_due", FLAG, "A new wave sets up as this player-turn or turn ends."),
    Fact("entry_edge", choice(EDGES), "Where it chose to enter."),
    Fact("entered", FLAG, "A ground unit has come in, and so shown the entry edge."),
    Fact("groups_placed", number(120), "Random groups that have an anchor."),
)
SUPPLIES = (
    Fact("batteries", number(codes.MAX_BATTERIES), "Fire missions that it may plot in a turn."),
    Fact("salvoes", number(3 * MOST), "The cap on all salvoes still to fire."),
)
TERMS = (
    Fact("hesitation", number(MOST, blank=NONE), "Its hesitation level; 0 for a side without morale."),
    Fact("breaking", number(MOST, blank=NONE), "Its break level."),
    Fact("mission", choice(names(codes.Mission), blank=0), "In a design-your-own battle."),
    Fact("unspent", Form(Annotated[float, Field(ge=0, le=1)]), "The share of its budget left over."),
)
PLOT = (
    Fact("hex", HEX, "Where the mission will land."),
    Fact("observer", FRIEND, "Who plotted it, if anyone."),
    Fact("tank", ANY_UNIT, "The Copperhead's target."),
)
SHOT = (
    Fact("firer", ANY_UNIT, "Who declared it."),
    Fact("weapon", choice(WEAPONS), "With what."),
    Fact("hex", HEX, "At which hex."),
    Fact("category", choice(CATEGORIES[: Category.DUMMY]), "At which class of unit."),
)
CLOCK = (
    Fact("turn", number(codes.MAX_TURNS, blank=NONE), "0 during the first set-up. By default 1."),
    Fact("phase", choice(PHASES), "By default that of the decision, or first_attacks."),
    Fact("phasing", SIDE, "Whose set-up, plots, player-turn or fire missions these are."),
    Fact("to_act", SIDE, "By default the phasing side, or its enemy in a reaction."),
    Fact("initiative", SIDE, "By default the attacker."),
    Fact("first", SIDE, "Who plays first in this turn. By default the phasing side."),
    Fact("chemical", FLAG, "Chemicals have been used."),
)
PENDING = (
    Fact("active", ANY_UNIT, "The unit being placed, moved or aimed."),
    Fact("wave_after", number(2), "The player-turn, 1 or 2, after which a new wave is setting up."),
    Fact("anchor", HEX, "Of the group being placed, or the start of a pass."),
    Fact("destination", HEX, "Where the active unit was sent."),
    Fact("stepped", FLAG, "The active unit has entered a hex in this activation."),
    Fact("arrived", FLAG, "It has reached the hex that it was sent to."),
    Fact("news", FLAG, "It was fired on, or learnt something, and is to be handed back to its player."),
    Fact("mover_partner", ANY_UNIT, "A second unit exposed to reaction fire, by mounting or dismounting."),
    Fact("reactor", ANY_UNIT, "The unit chosen to react."),
    Fact("heading", DIRECTION, "Of the aircraft's pass."),
    Fact("air_attack", AIR_ATTACK, "Declared for the pass."),
    Fact("air_target", HEX, "The hex to bomb, or the first to strafe."),
    Fact("ground_fire_rolled", FLAG, "In this pass."),
    Fact("landing", HEX, "Of the fire mission being resolved."),
    Fact("landing_seen", FLAG, "The enemy has seen where it lands."),
    Fact("landing_observer", ANY_UNIT, "Its observer."),
    Fact("landing_tank", ANY_UNIT, "Its Copperhead target."),
    Fact("salvo", SHELLS, "The salvo in the air."),
    Fact("salvoes_fired", number(3), "In this mission."),
    Fact("barrage_salvo", SHELLS, "The last shells of this mission, which a barrage would repeat."),
)

TOKEN = (
    Fact("side", SIDE, "Whose marker it is. For a hidden minefield, by default the viewer."),
    Fact("value", number(MOST), "Of a pack's marker; its rule gives the meaning."),
    Fact("hidden", FLAG, "A pack's marker, or a dug-in side's entrenchment, of which only its side knows."),
)

WORKS_MARKS = {
    "entrenchment": codes.Mark.ENTRENCHMENT,
    "ditch": codes.Mark.DITCH,
    "minefield": codes.Mark.MINE,
}
OPEN_MARKS = {
    "wreck": codes.Mark.WRECK,
    **WORKS_MARKS,
    "bridge": codes.Mark.BRIDGE,
    "smoke": codes.Mark.SMOKE,
}
