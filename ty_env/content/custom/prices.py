"""The price list for forces that players buy."""

from functools import cache
from typing import Literal

from pydantic import Field

from ty_env.content.field_types import DATA
from ty_env.files import File, Format, Schema, read_yaml


class Offer(Schema):
    price: int
    type: str
    count: int = 1
    carrier: str | None = None
    branch: Literal["platoon", "section", "engineer", "air"] = "platoon"
    headquarters: int = 1
    """Units in a company headquarters of this type."""


class NationsList(Schema):
    observer: str
    barred_salvoes: list[str] = Field(default=[])
    rollers: dict[str, str]
    offers: dict[str, Offer]


class Quality(Schema):
    """Multipliers in tenths, which keeps every sum exact."""

    cost: int
    hesitation: int
    breaking: int

    def thresholds(self, leader_points: int) -> tuple[int, int]:
        """DYO-6."""
        return -(-leader_points * self.hesitation // 10), -(-leader_points * self.breaking // 10)


class Prices(File):
    FORMAT = Format("ty-env prices")
    budgets: dict[str, dict[str, int]]
    qualities: dict[str, Quality]
    works: dict[str, int]
    salvoes: dict[str, int]
    first_battery: int
    further_battery: int
    roller: int
    lists: dict[str, NationsList]


@cache
def prices() -> Prices:
    path = DATA / "prices.yaml"
    return Prices.read(read_yaml(path), path)
