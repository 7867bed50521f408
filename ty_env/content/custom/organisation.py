"""A purchase organised into companies, with IDs, leaders and morale (RUL-67)."""

from collections import defaultdict
from typing import Any

from ty_env.content.custom.purchases import PLATOONS_IN_A_COMPANY, Offer, Purchase, prices
from ty_env.content.field_types import SIDES
from ty_env.content.forces.counters import POINTS
from ty_env.content.scenario.scenario_file import Side

US_COMPANIES = "YBDFGHJKLMNP"
SUPPORT = {"section": "S", "engineer": "E", "air": "AIR"}


class _Organisation:
    def __init__(self, purchase: Purchase) -> None:
        self.purchase, self.us = purchase, purchase.file.side == "us"
        self.units: dict[str, list[str]] = defaultdict(list)
        self.leaders: dict[str, list[str]] = defaultdict(list)

    def add(self, offer: Offer, labels: list[str]) -> None:
        self.units[offer.type] += labels
        if offer.carrier:
            self.units[offer.carrier] += labels

    def company(self, index: int) -> str:
        return US_COMPANIES[index] if self.us else str(index + 1)

    def add_platoons(self) -> None:
        for index, offer in enumerate(self.purchase.offers("platoon")):
            company, platoon = divmod(index, PLATOONS_IN_A_COMPANY)
            labels = [f"{self.company(company)}{platoon + 1}{number + 1}" for number in range(offer.count)]
            self.leaders["platoon"] += labels[: self.us]
            self.add(offer, labels)

    def fit_rollers(self) -> None:
        for tank, number in self.purchase.rollers.items():
            fitted = sorted(self.units[tank], key=lambda label: label[-1], reverse=True)[:number]
            self.units[tank] = [label for label in self.units[tank] if label not in fitted]
            self.units[self.purchase.nation.rollers[tank]] = fitted

    def add_headquarters(self) -> None:
        for index, offer in enumerate(self.purchase.headquarters):
            posts = {"company": "66", "executive": "55"} if self.us else {"company": "01"}
            for rank in list(posts)[: offer.headquarters]:
                self.leaders[rank].append(self.company(index) + posts[rank])
                self.add(offer, self.leaders[rank][-1:])
        for index, offer in enumerate(self.purchase.battalion_commanders):
            self.leaders["battalion"].append(f"{index + 1:03}")
            self.add(offer, self.leaders["battalion"][-1:])

    def add_support(self) -> None:
        for branch, prefix in SUPPORT.items():
            start = 1
            for offer in self.purchase.offers(branch):
                self.add(offer, [f"{prefix}{number:02}" for number in range(start, start + offer.count)])
                start += offer.count
        if self.purchase.file.artillery and self.purchase.file.artillery.batteries:
            self.units[self.purchase.nation.observer].append("FO1")  # DYO-8

    def side(self) -> dict[str, Any]:
        file = self.purchase.file
        units = {name: labels for name, labels in self.units.items() if labels}
        leaders = {rank: labels for rank, labels in self.leaders.items() if labels}
        leaders = leaders or {"company": next(iter(units.values()))[:1]}
        total = sum(POINTS[SIDES.index(file.side)][rank] * len(labels) for rank, labels in leaders.items())
        hesitation, breaking = prices().qualities[file.quality].thresholds(total)
        return {
            "forces": {"purchase": {"units": units}},
            "leaders": leaders,
            "morale": {"hesitation": hesitation, "break": breaking},
            "works": file.works,
            "artillery": file.artillery.model_dump() if file.artillery and file.artillery.batteries else None,
        }


def organised(
    purchase: Purchase, most_counters: int, edge: str | None = None, set_up: str | None = None
) -> Side:
    """The side as a scenario would list it."""
    force = _Organisation(purchase)
    force.add_platoons()
    force.fit_rollers()
    force.add_headquarters()
    force.add_support()
    # One row is kept for Bannon.
    if (counters := sum(map(len, force.units.values())) + force.us) > most_counters:
        raise purchase.fault(
            f"makes {counters} counters, past this battle's limit of {most_counters}; buy fewer", "buy"
        )
    side: Side = Side.model_validate(force.side() | {"edge": edge, "set_up": set_up})
    return side
