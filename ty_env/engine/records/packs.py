"""All that optional rules add to the records, gathered from each topic's `records.py`.

Zero is always the state of the base game. A field is a bool, an IntEnum or a number with its `Within`, with a
note. From that follow its option, its key in a position, its redaction and its line in the docs. A field of a
public record may narrow who sees it, with a declaration from `visibility.py`.

A topic's enums number what it adds, and their notes are its words:

- `Verbs`: action ids from `FIRST_VERB` up to `CHOICES`. The note describes the action.
- `Questions`: its decisions. The note is `the task | an answer | a pass | names of, numbered answers`.
- `Tokens`: its markers.
- `Events`: from `FIRST_EVENT`. The note is the log's sentence.
"""

from enum import IntEnum

from ty_env.engine.packs import unit_tables
from ty_env.engine.packs.air import records as air
from ty_env.engine.packs.gunnery import records as gunnery
from ty_env.engine.packs.night import records as night
from ty_env.engine.packs.operations import records as operations
from ty_env.engine.packs.support import records as support
from ty_env.engine.packs.troops import records as troops
from ty_env.engine.records.fields import I8, I16, record
from ty_env.engine.records.visibility import Public

TOPICS = (gunnery, night, troops, air, support, operations)
FIRST_VERB, CHOICES, MOST_CHOICES = 20, 43, 21
"""The action ids from `CHOICES` answer a question with a number."""
FIRST_EVENT = 40
MAX_TOKENS = 256


def _gathered(name: str) -> dict[int, IntEnum]:
    members = [member for topic in TOPICS for member in getattr(topic, name, ())]
    assert len(set(members)) == len({member.name for member in members}) == len(members), f"{name} clash"
    return {int(member): member for member in sorted(members)}


VERBS, QUESTIONS, TOKENS, EVENTS = map(_gathered, ("Verbs", "Questions", "Tokens", "Events"))


@record
class Token:
    """A marker on the map. A hidden one is left out of the enemy's view."""

    hex: Public[I16]
    value: Public[I16]
    type: Public[I8]
    side: Public[I8]
    """NONE for nobody's."""
    hidden: Public[bool]
    """Only its side knows of it."""


@record
class Options(
    gunnery.Options,
    night.Options,
    troops.Options,
    air.Options,
    support.Options,
    operations.Options,
    unit_tables.Options,
):
    """The switches that packs are made of. Each is an option of the same name, and a global feature."""


@record
class Gear(gunnery.Gear, night.Gear, troops.Gear, air.Gear, support.Gear):
    """What a unit type has for these rules: the `gear` of its entry in a unit table."""


@record
class Terms(night.Terms, troops.Terms, support.Terms, operations.Terms):
    """What a scenario gives these rules."""


@record
class ArmyTerms(troops.ArmyTerms, air.ArmyTerms, support.ArmyTerms, operations.ArmyTerms):
    """Likewise, for one side."""


@record
class Shown(gunnery.Shown, troops.Shown, air.Shown, operations.Shown):
    """Of a unit: what its enemy sees whenever it sees which counter this is."""


@record
class Kept(gunnery.Kept, night.Kept, troops.Kept, air.Kept, support.Kept, operations.Kept):
    """Of a unit: what only its owner knows."""


@record
class SideShown(troops.SideShown, air.SideShown, support.SideShown, operations.SideShown):
    """Of a side: what both know."""


@record
class SideKept(gunnery.SideKept, air.SideKept, support.SideKept, operations.SideKept):
    """Of a side: what only it knows."""


@record
class Shared(gunnery.Shared, night.Shared, air.Shared, support.Shared):
    """Of the game: what both sides know."""


@record
class Pending(night.Pending, air.Pending, support.Pending):
    """How far a run of questions has come. It is public, and cleared as the base game goes on."""


class Features(gunnery.Features, night.Features, troops.Features, operations.Features):
    """Global features."""
