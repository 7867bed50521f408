"""Design-your-own forces: the price list, the force file, and what a force costs."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

from ty_env.content.field_types import DATA, Count, Listed, Name, SideName, Size, Text, look_up
from ty_env.content.scenario.scenario_file import Artillery, Works
from ty_env.files import (
    ContentError,
    File,
    Format,
    Keyword,
    Origin,
    Schema,
    Where,
    content_error,
    read_yaml,
)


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


ATTACKS = ("seize_villages", "seize_hills", "break", "contain")
DEFENCES = ("hold", "delay")
PLATOONS_IN_A_COMPANY = COMPANIES_IN_A_BATTALION = 3


class ForceFile(File):
    """What one side buys for a custom battle."""

    FORMAT = Format("ty-env force")
    title: Text | None = None
    """The force's name, for people."""
    side: SideName
    """The side that buys it."""
    size: Size
    """The size of the battle."""
    mission: Annotated[Literal["seize_villages", "seize_hills", "break", "contain", "hold", "delay"], Keyword]
    """The side's secret mission."""
    quality: Annotated[Literal["fair", "good", "excellent"], Keyword] = "good"
    """The quality of its units, which scales their price and their morale."""
    buy: dict[Name, Count] = Field(min_length=1, max_length=60)
    """How many to buy of each item on the side's price list."""
    headquarters: Annotated[list[Name], Listed] = Field(default=[], max_length=99)
    """For each free company headquarters, the name of a platoon that was bought, whose type it takes. The
    default is its company's first platoon."""
    battalion_commander: Name | None = None
    """The same for a Soviet battalion commander."""
    rollers: dict[Name, Count] = Field(default={}, max_length=60)
    """For each type of tank, how many have a mine roller."""
    works: Works = Works()
    """The entrenchments, ditches and minefields to buy."""
    artillery: Artillery | None = None
    """The batteries and salvoes to buy."""


@dataclass(frozen=True)
class Purchase:
    """A force file that `checked_purchase` has found legal."""

    file: ForceFile
    origin: Origin = "force"
    where: Where = ()

    def fault(self, message: str, *where: str | int) -> ContentError:
        return content_error(self.origin, (*self.where, *where), message)

    @property
    def nation(self) -> NationsList:
        return prices().lists[self.file.side]

    def _named(self, name: str, choices: Collection[str], what: str, *where: str | int) -> str:
        return look_up(name, choices, f"{name!r} is not {what}", self.origin, (*self.where, *where))

    def _tally(self, key: str, choices: Mapping[str, Any], what: str) -> dict[str, int]:
        tally: Counter[str] = Counter()
        for name, number in getattr(self.file, key).items():
            tally[self._named(name, choices, what, key, name)] += number
        return {name: tally[name] for name in choices if tally[name]}

    @cached_property
    def bought(self) -> dict[str, int]:
        """In the order of the price list."""
        return self._tally("buy", self.nation.offers, "on this side's price list")

    @cached_property
    def rollers(self) -> dict[str, int]:
        return self._tally("rollers", self.nation.rollers, "one of this side's tanks")

    def offers(self, *branches: str) -> list[Offer]:
        """One for each purchase in these branches."""
        offers = (self.nation.offers[name] for name, number in self.bought.items() for _ in range(number))
        return [offer for offer in offers if offer.branch in branches]

    @cached_property
    def _platoons(self) -> list[str]:
        names = (name for name in self.bought if self.nation.offers[name].branch == "platoon")
        return [name for name in names for _ in range(self.bought[name])]

    def _platoon(self, name: str, *where: str | int) -> Offer:
        return self.nation.offers[self._named(name, self._platoons, "a platoon that was bought", *where)]

    @cached_property
    def headquarters(self) -> list[Offer]:
        """DYO-5. One that the file does not choose is of the type of its company's first platoon."""
        earned, names = len(self._platoons) // PLATOONS_IN_A_COMPANY, self.file.headquarters
        if len(names) > earned:
            raise self.fault(
                f"{len(self._platoons)} platoons earn {earned} headquarters, not {len(names)}; name fewer",
                "headquarters",
            )
        names = [*names, *self._platoons[::PLATOONS_IN_A_COMPANY][len(names) : earned]]
        return [self._platoon(name, "headquarters", index) for index, name in enumerate(names)]

    @cached_property
    def battalion_commanders(self) -> list[Offer]:
        earned = len(self.headquarters) // COMPANIES_IN_A_BATTALION if self.file.side == "soviet" else 0
        if not (name := self.file.battalion_commander):
            return self.headquarters[:1] * earned
        if not earned:
            raise self.fault(
                "only a Soviet force of three companies has one; remove this key", "battalion_commander"
            )
        return [self._platoon(name, "battalion_commander")] * earned

    @property
    def budget(self) -> int:
        return prices().budgets[self.file.mission][self.file.size]

    @cached_property
    def tenths(self) -> int:
        """The cost, in tenths of a point."""
        price = prices()
        ground = sum(offer.price for offer in self.offers("platoon", "section"))
        rest = sum(offer.price for offer in self.offers("engineer", "air"))
        rest += price.roller * sum(self.rollers.values())
        rest += sum(price.works[work] * number for work, number in self.file.works)
        if (artillery := self.file.artillery) and artillery.batteries:
            rest += price.first_battery + price.further_battery * (artillery.batteries - 1)
            rest += sum(price.salvoes[salvo] * number for salvo, number in artillery.salvoes)
        return ground * price.qualities[self.file.quality].cost + 10 * rest

    @property
    def unspent(self) -> float:
        """DYO-10: the share of the budget."""
        return (10 * self.budget - self.tenths) / (10 * self.budget)

    def check(self) -> None:
        self._check_support()
        if not self.offers("platoon", "section"):
            raise self.fault("has no fighting ground unit; buy a platoon or a section", "buy")
        if self.tenths > 10 * self.budget:
            mission = self.file.mission.replace("_", " ")
            fault = (
                f"costs {self.tenths / 10:g} points; a {self.file.size} {mission} mission has {self.budget}"
            )
            raise self.fault(f"{fault}, so buy less", "buy")
        for name, number in self.rollers.items():
            tanks = sum(offer.count for offer in self.offers("platoon") if offer.type == name)
            if number > tanks:
                raise self.fault(
                    f"{number} rollers, but only {tanks} such tanks were bought; fit fewer", "rollers", name
                )
        _ = self.battalion_commanders

    def _check_support(self) -> None:
        for name, number in self.bought.items():
            if number > 1 and self.nation.offers[name].branch == "air":
                raise self.fault("a side may have one helicopter and one aircraft; buy 1", "buy", name)
        for salvo, number in self.file.artillery.salvoes if self.file.artillery else ():
            if number and salvo in self.nation.barred_salvoes:
                raise self.fault(
                    "only the US may buy this type of salvo; remove it", "artillery", "salvoes", salvo
                )
            if number and self.file.artillery and not self.file.artillery.batteries:
                raise self.fault("salvoes need a battery to fire them; buy 1", "artillery", "batteries")


def checked_purchase(data: Any, origin: Origin = "force", where: Where = ()) -> Purchase:
    purchase = Purchase(ForceFile.read(data, origin, where), origin, where)
    purchase.check()
    return purchase
