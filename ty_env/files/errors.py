"""The error for bad input, and the pieces of its messages."""

import difflib
from collections.abc import Iterable, Sequence
from pathlib import Path

Origin = str | Path
"""Where data came from. Given a `Path`, errors also name the line."""
Where = Sequence[str | int]
"""The keys and list positions that lead to a value."""


class ContentError(ValueError):
    """A scenario, map, table, position, saved game or option that cannot be used.

    The message names the file, the line and the key where they are known, and says how to fix the fault.
    """


def file_error(path: Path, message: str) -> ContentError:
    """The error to raise for a fault of a whole file."""
    return ContentError(f"{path}: {message}")


def shown(value: object) -> str:
    """A user's value, quoted and cut short for a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def suggestion(word: object, choices: Iterable[str]) -> str:
    """The fix for a misspelt word: the nearest choice, or else the choices."""
    by_case = {choice.casefold(): choice for choice in choices}
    near = difflib.get_close_matches(str(word)[:80].casefold(), by_case, n=1)
    if near:
        return f"did you mean {by_case[near[0]]!r}?"
    names = list(by_case.values())
    if not names:
        return "there are none to choose from"
    return "choose from " + ", ".join(names[:24]) + (", ..." if len(names) > 24 else "")
