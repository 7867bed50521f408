"""A player that takes standing orders for its platoons, and makes every decision for their units."""

from functools import cache
from typing import NamedTuple

from ty_env.content.field_types import matching
from ty_env.engine.players.platoons.records import Order
from ty_env.engine.players.platoons.roster import find_platoon, give
from ty_env.engine.players.scripts import Script
from ty_env.engine.players.seats import Seat, clear_orders
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, UMPIRE
from ty_env.engine.records.game import Game
from ty_env.files import read_yaml, shown, suggestion
from ty_env.platoons import ORDERS, Platoon, place_hex, platoons_of
from ty_env.script_weights import DOCTRINE_FILE, ORDERS_FILE, commander_from
from ty_env.scripts import DELEGATE, VERSIONS, ScriptPlayer
from ty_env.terms import side_index
from ty_env.view import BaseView

Place = str | int | None


class _Order(NamedTuple):
    """For a platoon, or with None in its place for the artillery."""

    platoon: str | None
    order: str
    at: Place


@cache
def _script() -> Script:
    return commander_from(read_yaml(DOCTRINE_FILE), read_yaml(ORDERS_FILE))


def _find(view: BaseView, name: str) -> Platoon:
    platoons = {platoon.name: platoon for platoon in platoons_of(view._battle, view._record, view._side)}
    in_play = [known for known, platoon in platoons.items() if platoon.in_play]
    if not (found := name if name in platoons else matching(name, platoons)):
        raise ValueError(f"this side has no platoon {shown(name)}; {suggestion(name, in_play)}")
    if found not in in_play:
        raise ValueError(f"the platoon {found!r} has no unit in play; {suggestion('', in_play)}")
    return platoons[found]


class Commander:
    """An agent that carries out standing orders for one side's platoons, as ordinary actions.

    A platoon without an order plays as `doctrine`. docs/platoons.md describes each order.

    Args:
        seed: Fixes its random choices. None draws a fresh seed.

    Attributes:
        delegated_decisions: How many decisions it has made for its owner, in all its games.
    """

    name = "commander"
    version = VERSIONS["commander"]

    def __init__(self, seed: int | None = 0) -> None:
        self._player = ScriptPlayer(DELEGATE, seed)
        self._player.seat.script = _script()
        self._side: int | None = None
        self._view: BaseView | None = None
        self._standing: dict[str | None, _Order] = {}
        self._unchecked: list[_Order] = []
        self.delegated_decisions = 0

    @property
    def orders(self) -> dict[str, dict[str, Place]]:
        """The standing orders by platoon, each with its `order` and `at`."""
        given = {each.platoon: each for each in (*self._standing.values(), *self._unchecked)}
        return {
            name: {"order": each.order, "at": each.at}
            for name, each in given.items()
            if name is not None and each.order != "auto"
        }

    @property
    def supported(self) -> Place:
        """The place that `support` was last given."""
        given = [each.at for each in (*self._standing.values(), *self._unchecked) if each.platoon is None]
        return given[-1] if given else None

    @property
    def seat(self) -> Seat:
        """The engine's record of this player, with its orders."""
        return self._player.seat

    def order(self, platoon: str, order: str, at: Place = None) -> None:
        """Give a platoon an order, which stands until it is replaced.

        Until the commander has seen a view, the platoon and place are checked by the next `see` or `act`.

        Args:
            platoon: A name from `view.platoons()`.
            order: "advance", "assault", "hold", "overwatch", "withdraw", or "auto" to cancel the last one.
            at: A place's name, a hex such as "1412", or a zone such as "west edge". Without one, an advance
                or assault makes for the scenario's goal, a withdrawal leads away from the enemy, and the
                other orders keep the platoon where it is.

        Raises:
            ValueError: The platoon, order or place is unknown. The platoon's old order stands.
        """
        if not isinstance(platoon, str):
            raise ValueError(f"a platoon is named by text, as in view.platoons(), not {shown(platoon)}")
        if not (known := matching(str(order), ORDERS)):
            raise ValueError(f"there is no order {shown(order)}; {suggestion(order, ORDERS)}")
        self._give(_Order(platoon, known, at))

    def support(self, at: Place = None, smoke: bool = False) -> None:
        """Make artillery strike within 3 hexes of a place.

        Aircraft strike there too, unless their own order names a place.

        Args:
            at: A place, as for `order`. None leaves the choice to `doctrine` again.
            smoke: Begin each fire mission there with smoke, while there is any.

        Raises:
            ValueError: The place is unknown. The old one stands.
        """
        self._give(_Order(None, "smoke" if smoke else "fire", at))

    def see(self, view: BaseView) -> None:
        """Learn the battle and the side without acting, so that orders are checked as they are given.

        Args:
            view: The side's view, whether or not it is to act.

        Raises:
            ValueError: This is the umpire's view, or an earlier order does not fit the battle. That order
                is dropped, and the others stand.
        """
        if view._side == UMPIRE:
            raise ValueError("a commander needs the view of 'us' or 'soviet', not the umpire's")
        if self._side not in (None, view._side):
            return
        if self._view is not None and self._view._battle.data_hash != view._battle.data_hash:
            self._unchecked, self._standing = list(self._standing.values()), {}
            clear_orders(self.seat)
        waiting, self._view, self._unchecked = self._unchecked, view, []
        faults = []
        for order in waiting:
            try:
                self._give(order)
            except ValueError as error:
                faults.append(str(error))
        if faults:
            raise ValueError("\n".join(faults))

    def act(self, view: BaseView) -> int:
        """Make a decision under the standing orders.

        Args:
            view: The view of the side to act. If that is not its own side, it plays as `doctrine`.

        Returns:
            The id of a legal action.

        Raises:
            ValueError: The side has no decision to make, or `see` refuses the view.
        """
        self.see(view)
        return self.choose(view._battle.board, view._record)

    def choose(self, board: Board, view: Game) -> int:
        """`act` on the engine's records, in a battle that it has seen."""
        action = self._player.choose(board, view)
        self.delegated_decisions += 1
        return action

    def reset(self, side: str, seed: int | None) -> None:
        """Begin a new game, with no orders.

        Args:
            side: "us" or "soviet".
            seed: Fixes its random choices in that game.
        """
        self._side, self._view, self._standing, self._unchecked = side_index(side), None, {}, []
        self._player.reseed(seed)

    def _give(self, order: _Order) -> None:
        if (view := self._view) is None:
            self._unchecked.append(order)
            return
        platoon = None if order.platoon is None else _find(view, order.platoon)
        hex = NONE if order.at is None else place_hex(view._battle, order.at)
        command, name = self.seat.commands[view._side], platoon.name if platoon else None
        if platoon is None:
            command.supports, command.support, command.smoke = hex != NONE, hex, order.order == "smoke"
        elif (number := find_platoon(command, platoon.key)) != NONE:
            give(command.platoons[number], Order[order.order.upper()], hex)
        self._side, self._standing[name] = view._side, order._replace(platoon=name)
        if order.order == "auto":
            del self._standing[name]

    def __repr__(self) -> str:
        return f"<Commander with {len(self.orders)} standing orders>"
