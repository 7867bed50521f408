"""A person's orders to platoons, and the `Commander` that carries them out."""

import contextlib
from collections.abc import Sequence

from ty_agents.serve.map_layers import Json
from ty_agents.serve.play.seats import Order, StandingOrders
from ty_env import Commander, View, decisions
from ty_env.layout import UNIT_ACTIONS

SUPPORT_ORDERS = ("fire", "smoke", "auto")
_PICKS = ("observer", "firer", "activate", "react")


class PlatoonOrders:
    def __init__(self, view: View, seed: int, saved: StandingOrders) -> None:
        self.commander, self._side = Commander(seed), view.side
        self.standing = saved.model_copy(update={"platoons": {}, "support": None})
        self._in_hand: object = None
        self._waived: object = None
        # A platoon may have been lost since, or have another name in this release.
        for name, given in saved.platoons.items():
            with contextlib.suppress(ValueError):
                self.order(view, [name], given)
        if saved.support:
            with contextlib.suppress(ValueError):
                self.support(view, saved.support)

    def order(self, view: View, platoons: Sequence[str], given: Order) -> None:
        known = [platoon["name"] for platoon in view.platoons()]
        if unknown := [name for name in platoons if name not in known]:
            raise ValueError(f"no platoon {unknown[0]!r} is in play")
        given = _checked(view, given)
        self.commander.see(view)
        for name in platoons:
            self.commander.order(name, given.order, given.at)
            self.standing.platoons[name] = given
            if given.order == "auto":
                del self.standing.platoons[name]

    def support(self, view: View, given: Order) -> None:
        if given.order not in SUPPORT_ORDERS:
            raise ValueError(f"artillery takes the orders {', '.join(SUPPORT_ORDERS)}, not {given.order!r}")
        at = None if given.order == "auto" else _checked(view, given).at
        self.commander.see(view)
        self.commander.support(at, smoke=given.order == "smoke")
        self.standing.support = Order(order=given.order, at=at) if at else None

    def set_by_hand(self, view: View, rows: Sequence[int]) -> None:
        own = {row for platoon in view.platoons() for row in platoon["units"]}
        self.standing.by_hand = sorted(own.intersection(rows))

    def take_in_hand(self, view: View) -> None:
        """The person has given an order in this view, and so finishes that unit's move or shots."""
        self._in_hand = decisions.progress(view)

    def start_afresh(self) -> None:
        self._in_hand = self._waived = None

    def waive(self, view: View) -> None:
        """Let the commander play even the units that are played by hand, for the rest of this phase."""
        self._in_hand, self._waived = None, decisions.progress(view)[:3]

    def leaves_to_person(self, view: View) -> bool:
        progress, subject = decisions.progress(view), decisions.subject(view)
        own = subject is not None and subject["side"] == self._side
        if own and progress == self._in_hand:
            return True
        if progress[:3] == self._waived:
            return False
        if subject and own:
            return subject["row"] in self.standing.by_hand
        picks = {action - UNIT_ACTIONS.start for action in view.legal_actions() if action in UNIT_ACTIONS}
        return view.decision in _PICKS and not picks.isdisjoint(self.standing.by_hand)

    def laid_out(self, view: View) -> Json:
        """For the page. Units go by the keys that frames use."""
        platoons = [
            {"name": platoon["name"], "units": [f"{self._side} {row}" for row in platoon["units"]]}
            | self.standing.platoons.get(platoon["name"], Order(order="auto")).model_dump()
            for platoon in view.platoons()
        ]
        salvoes, stock = decisions.salvoes_left(view)
        support = (self.standing.support or Order(order="auto")).model_dump()
        return {
            "platoons": platoons,
            "support": support if salvoes and stock else None,
            "by_hand": [f"{self._side} {row}" for row in self.standing.by_hand],
            "reactions": self.standing.reactions,
        }


def _checked(view: View, given: Order) -> Order:
    """The page draws an arrow to the place, so that must be a hex."""
    grid = view.battle.map
    return Order(order=given.order.lower(), at=grid.label(grid.hex(given.at)) if given.at else None)
