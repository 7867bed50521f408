"""Buying a legal, plausible force at random. Any change here changes the generated battles."""

from collections.abc import Mapping
from typing import Any

from ty_env.content.custom.organisation import organised
from ty_env.content.custom.purchases import ATTACKS, Purchase, checked_purchase
from ty_env.content.field_types import overlaid
from ty_env.content.portable_random import PortableRandom
from ty_env.files import ContentError

# The weight of each purchase in a few kinds of force. An attacker buys no infantry that would have to walk.
MIXES = {
    ("us", True): (
        {"M1 platoon": 6, "M113 platoon": 2, "M3 platoon": 1, "ITV section": 1},
        {"M1 platoon": 4, "M113 platoon": 4, "ITV section": 2},
        {"M1 platoon": 4, "M3 platoon": 4, "M113 platoon": 1},
    ),
    ("us", False): (
        {"M1 platoon": 6, "M113 platoon": 2, "Infantry platoon": 1, "ITV section": 2},
        {"M1 platoon": 2, "M113 platoon": 3, "Infantry platoon": 4, "ITV section": 3},
        {"M1 platoon": 2, "M3 platoon": 4, "Infantry platoon": 2, "ITV section": 1},
    ),
    ("soviet", True): (
        {"T-72 platoon": 8, "T-72 reactive platoon": 2, "BMP-1 platoon": 2, "BMP-2 platoon": 1},
        {"BMP-1 platoon": 5, "T-72 platoon": 4, "BMP-2 platoon": 2, "BRDM-AT section": 1},
        {"T-62 platoon": 6, "BTR platoon": 4, "T-72 platoon": 1, "BRDM-AT section": 2, "AT-4 BTR platoon": 1},
    ),
    ("soviet", False): (
        {"T-72 platoon": 6, "T-72 reactive platoon": 1, "BMP-1 platoon": 2, "BMP-2 platoon": 2},
        {"BMP-1 platoon": 3, "T-72 platoon": 3, "BMP-2 platoon": 2, "AT-4 platoon": 2, "BTR platoon": 1},
        {"T-62 platoon": 3, "Infantry platoon": 3, "AT-4 platoon": 3, "BRDM-AT section": 3},
    ),
}
SALVOES = {
    "us": {"he": 8, "icmdp": 4, "smoke": 2, "copperhead": 2, "fascam": 1},
    "soviet": {"he": 10, "icmdp": 3, "smoke": 3, "chemical": 1},
}
AIR = {"us": {"AH-64": 1, "A-10": 1}, "soviet": {"Mi-24": 1, "SU-25": 2}}
WORKS = {"entrenchments": 5, "minefields": 4, "hidden_minefields": 2, "ditches": 1}
QUALITIES = {"fair": 1, "good": 3, "excellent": 1}
TRIES = 5


class _Buyer:
    def __init__(self, draws: PortableRandom, most_counters: int, order: dict[str, Any]) -> None:
        self.draws, self.most_counters, self.order = draws, most_counters, order
        self.purchase: Purchase | None = None
        self.side: str = order["side"]

    def add(self, share: int, *keys: str) -> bool:
        """Buy one more of something, if the force stays legal, balanced and within `share`% of the budget."""
        now: Any = self.order
        for key in keys:
            now = (now or {}).get(key)
        change: Any = (now or 0) + 1
        for key in reversed(keys):
            change = {key: change}
        order = overlaid(self.order, change)
        try:
            purchase = checked_purchase(order)
            organised(purchase, self.most_counters)
        except ContentError:
            return False
        lopsided = len(purchase.offers("section")) > 1 + len(purchase.offers("platoon")) // 3
        if lopsided or 10 * purchase.tenths > share * purchase.budget:
            return False
        self.order, self.purchase = order, purchase
        return True

    def fill(self, share: int, weights: Mapping[str, int], *keys: str, most: int = 99) -> None:
        left = dict(weights)
        while left and most:
            choice = self.draws.weighted(left)
            if self.add(share, *keys, choice):
                most -= 1
            else:
                del left[choice]

    def add_support(self, attacks: bool, budget: int) -> None:
        draws = self.draws
        if budget >= 60 and draws.percent(25):
            self.fill(100, AIR[self.side], "buy", most=1)
        if budget >= 40 and draws.percent(60) and self.add(85, "artillery", "salvoes", "he"):
            if budget >= 90 and draws.percent(50):
                self.fill(85, {"batteries": 1}, "artillery", most=1 + budget // 90)
            self.fill(100, SALVOES[self.side], "artillery", "salvoes", most=3 + budget // 20)
        if self.side == "soviet" and budget >= 60 and draws.percent(30):
            self.add(100, "buy", "ZSU-23-4")
        if attacks and self.purchase and draws.percent(30):
            self.fill(100, dict.fromkeys(self.purchase.nation.rollers, 1), "rollers", most=1)
        if attacks and budget >= 120 and draws.percent(20):
            self.add(100, "buy", "Bridgelayer")
        if not attacks:
            self.fill(100, WORKS, "works", most=draws.below(2 + budget // 15))


def random_purchase(
    draws: PortableRandom, side: str, size: str, mission: str, most_counters: int
) -> Purchase:
    """A force that leaves at most a tenth of its budget, or the dearest of a few tries."""
    tries = []
    for _ in range(TRIES):
        tries.append(_one_try(draws, side, size, mission, most_counters))
        if tries[-1].tenths >= 9 * tries[-1].budget:
            break
    return max(tries, key=lambda purchase: purchase.tenths)


def _one_try(draws: PortableRandom, side: str, size: str, mission: str, most_counters: int) -> Purchase:
    """Fighting units first, then support, then more of both with what is left."""
    attacks = mission in ATTACKS
    mixes = MIXES[side, attacks]
    mix = mixes[draws.below(len(mixes))]
    order = {"side": side, "size": size, "mission": mission, "quality": draws.weighted(QUALITIES)}
    buyer = _Buyer(draws, most_counters, order)
    buyer.fill(100, {name: weight for name, weight in mix.items() if "platoon" in name}, "buy", most=1)
    buyer.fill(65, mix, "buy")
    if buyer.purchase:
        buyer.add_support(attacks, buyer.purchase.budget)
    buyer.fill(100, mix, "buy")
    if not attacks:
        buyer.fill(100, WORKS, "works", most=3)
    return checked_purchase(buyer.order)
