"""The rule packs' position keys and sentences, read from the declarations of their records."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from pydantic import Field

from ty_env.engine.loop.questions import PAUSES
from ty_env.engine.records import packs
from ty_env.engine.records.codes import Stage
from ty_env.engine.records.fields import Array, Within, hints_of
from ty_env.engine.records.notes import notes_of
from ty_env.notation.positions import facts
from ty_env.notation.positions.facts import Fact, Form


class Wording(NamedTuple):
    task: str
    answer: str
    passing: str = "Pass"
    choices: tuple[str, ...] = ()
    """Names for the numbered answers."""


class _Zeros:
    """What a row of numbers is compared with, to be left out while it holds nothing."""

    def __ne__(self, numbers: Any) -> bool:
        return any(numbers)


def _row_form(item: Any, length: int) -> Form:
    annotation = Annotated[list[item], Field(min_length=length, max_length=length)]
    return Form(annotation, lambda _, row: list(row), lambda _, row, side: tuple(row), _Zeros())


def _form(hint: type) -> Form:
    if hint is bool:
        return facts.FLAG
    if isinstance(hint, type) and issubclass(hint, IntEnum):
        return facts.choice(facts.names(hint), blank=0)
    base, length = get_args(hint)[:2]
    if get_origin(base) is Array:
        return _row_form(_form(get_args(base)[0]).annotation, length)
    (within,) = (detail for detail in get_args(hint) if isinstance(detail, Within))
    return facts.number(within.highest, within.lowest)


def _facts(record: type) -> tuple[Fact, ...]:
    return tuple(Fact(name, _form(hint), notes_of(record)[name]) for name, hint in hints_of(record).items())


def _named(codes: dict[int, IntEnum]) -> dict[int, str]:
    return {code: member.name.lower() for code, member in codes.items()}


def _notes(codes: dict[int, IntEnum]) -> dict[int, str]:
    return {code: notes_of(type(member))[member.name] for code, member in codes.items()}


def _wording(task: str, answer: str, passing: str = "Pass", choices: str = "") -> Wording:
    return Wording(task, answer, passing, tuple(filter(None, choices.split(", "))))


def _coded(names: dict[int, str]) -> Form:
    codes = {name: code for code, name in names.items()}
    return Form(facts.one_of(list(codes)), lambda _, code: names[code], lambda _, name, side: codes[name])


SHOWN, KEPT, SIDE_SHOWN, SIDE_KEPT, SHARED, PENDING = map(
    _facts, (packs.Shown, packs.Kept, packs.SideShown, packs.SideKept, packs.Shared, packs.Pending)
)
VERBS, QUESTIONS, TOKENS, EVENTS = map(_named, (packs.VERBS, packs.QUESTIONS, packs.TOKENS, packs.EVENTS))
QUESTIONS[0] = "nothing"
VERB_WORDS, EVENT_WORDS = _notes(packs.VERBS), _notes(packs.EVENTS)
QUESTION_WORDS = {0: Wording("pass", "Pass")} | {
    code: _wording(*note.split(" | ")) for code, note in _notes(packs.QUESTIONS).items()
}
_RESUMED = {int(stage): stage.name.lower() for stage in Stage if stage < Stage.SPECIAL or stage in PAUSES}
ASKING = (
    Fact("question", _coded(QUESTIONS), "What an optional rule asks, in the decision `special`."),
    Fact("subject", facts.ANY_UNIT, "The unit that it is about."),
    Fact("resume", _coded(_RESUMED), "What goes on after the answer."),
)
