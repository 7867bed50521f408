"""Two people at one screen: who has it, and who must be shown it."""

from collections.abc import Mapping

from ty_env import View, decisions
from ty_env.terms import SIDES


class Curtain:
    def __init__(self, attacker: str, fog: bool) -> None:
        self.seated: str | None = None
        """The side at the screen, or None while the curtain is closed."""
        self.fog = fog
        self._order = sorted(SIDES, key=lambda side: side != attacker)
        self._turn, self._visits = -1, list[str]()

    def due(self, views: Mapping[str, View]) -> str | None:
        """A side that must have the screen before play goes on, whether or not it has a decision.

        Each side that may have artillery gets it as the turn starts. Otherwise the curtain would show
        whether the side has any, and whether it still has an observer.
        """
        view = views[SIDES[0]]
        if view.phase != "plot" or not self.fog:
            return None
        if view.turn != self._turn:
            enemies = dict(zip(SIDES, reversed(SIDES), strict=True))
            self._turn = view.turn
            self._visits = [side for side in self._order if decisions.enemy_may_plot(views[enemies[side]])]
        plotting = [side for side in SIDES if views[side].decision not in (None, "order")]
        while self._visits:
            if plotting and self._order.index(plotting[0]) <= self._order.index(self._visits[0]):
                return None
            if self._visits[0] != self.seated:
                return self._visits[0]
            del self._visits[0]
        return None
