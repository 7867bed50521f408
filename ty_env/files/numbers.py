"""Numbers as people type them: 1e6, 1 000 000, 1,000,000 or 0,5. One with two readings is refused."""

import re
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

_PLAIN = re.compile(r"[+-]?(\d+(_\d+)*([.,]\d*(_\d+)*)?|[.,]\d+)([eE][+-]?\d{1,3})?")
_GROUPED = re.compile(
    r"(?P<whole>[+-]?[1-9]\d{0,2}(?P<mark>[.,'\u2019\s])\d{3}((?P=mark)\d{3})*)"
    r"((?!(?P=mark))[.,](?P<fraction>\d+))?"
)
_ONE_MARK = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_AROUND_A_COMMA = re.compile(r"[+-]?\d+,\d+([eE][+-]?\d+)? ?%?")
_LONGEST = 60


class AfterComma(str):
    """An item of a list, such as the 5 of `[0,5]`, that may be the second half of a number.

    Where an ID or a hex is wanted, it is ordinary text.
    """

    typed: str
    """Both halves, with the comma."""

    @classmethod
    def of(cls, typed: str) -> Self:
        item = cls(typed.partition(",")[2])
        item.typed = typed
        return item


def may_be_one_number(left: str, right: str) -> bool:
    """Whether two items with only a comma between them could be one number."""
    return bool(_AROUND_A_COMMA.fullmatch(f"{left},{right}"))


def _comma_fault(typed: str) -> str:
    return (
        f"the comma in {typed[:_LONGEST]} may be a decimal comma, a thousands mark or a separator; "
        "write numbers like 0.5 and 1000, with a space after each comma that separates"
    )


def _decimal(text: str, whole: bool) -> Decimal:
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if _ONE_MARK.fullmatch(text) and (whole or "," in text):
        thousands, fraction = re.sub("[.,]", "", text), float(text.replace(",", "."))
        raise ValueError(f"{text} may mean {thousands} or {fraction:g}; write it with no thousands mark")
    if len(text) <= _LONGEST:
        if _PLAIN.fullmatch(text):
            return Decimal(text.replace(",", "."))
        if found := _GROUPED.fullmatch(text):
            return Decimal(f"{found['whole'].replace(found['mark'], '')}.{found['fraction'] or 0}")
    wanted = "a valid integer, such as 12 or 1e6" if whole else "a valid number, such as 0.5 or 3e-4"
    raise ValueError(f"expected {wanted}, not {text[:_LONGEST]!r}")


def _no_truth(value: Any) -> None:
    if isinstance(value, bool):
        raise ValueError(f"expected a number, not {str(value).lower()}")


def whole_number(value: Any) -> Any:
    """Text or a float as an int, or else a `ValueError`. Other values are left for the schema to check."""
    _no_truth(value)
    if not isinstance(value, str | float):
        return value
    if isinstance(value, AfterComma) and _ONE_MARK.fullmatch(value.typed):
        raise ValueError(_comma_fault(value.typed))
    number = _decimal(str(value), whole=True)
    if number != int(number):
        raise ValueError(f"expected a valid integer, not {value}, which has a fractional part")
    return int(number)


def _number(value: Any) -> Any:
    _no_truth(value)
    if isinstance(value, AfterComma):
        raise ValueError(_comma_fault(value.typed))
    return float(_decimal(value, whole=False)) if isinstance(value, str) else value


def _several(value: Any) -> Any:
    if not isinstance(value, str):
        return value if isinstance(value, list | tuple) else [value]
    parts = [part.strip() for part in re.split(r";|,\s", value, maxsplit=1000)]
    # No list has an item such as 002, so 0,002 is one number.
    if len(parts) == 1 and "," in value and not re.fullmatch(r"0,0\d+", parts[0]):
        raise ValueError(_comma_fault(value))
    return parts


Whole = Annotated[int, BeforeValidator(whole_number)]
Number = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_number)]
NumberList = BeforeValidator(_several)
"""Annotates a list of `Number`, to accept one alone, or several with commas or semicolons between."""
