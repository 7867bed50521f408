"""The compiled scripts by name, and one as a player."""

from collections.abc import Iterable
from functools import cache

from ty_env.content import Battle
from ty_env.engine.entries import play_out, seat_action, seed_rng
from ty_env.engine.jit import items
from ty_env.engine.loop.questions import is_pack_verb
from ty_env.engine.players.scripts import Method, Script, has_stage
from ty_env.engine.players.seats import DELEGABLE, Seat, clear_orders, judges_pack_orders
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import Table, duplicate
from ty_env.engine.records.game import Game
from ty_env.files import read_yaml
from ty_env.observations import ThreatMaps, per_thread
from ty_env.script_weights import DOCTRINE_FILE, PLANNER_FILE, doctrine_from, plain_script, planner_from
from ty_env.terms import checked_seed
from ty_env.view import BaseView

DELEGATE = "doctrine"
"""The script that answers delegated decisions."""
DELEGABLE_KINDS = tuple(DELEGABLE)
"""The kinds of decision that `delegate` accepts."""
VERSIONS = {"random": "1", "greedy": "2", "doctrine": "2", "planner": "1", "commander": "1"}
"""Raise one when that script, or a style of it, plays otherwise. Stored games in the tests tell when."""


@cache
def _scripts() -> dict[str, Script]:
    doctrine, planner = read_yaml(DOCTRINE_FILE), read_yaml(PLANNER_FILE)
    return {
        "random": plain_script(Method.RANDOM, 0.0),
        "greedy": plain_script(Method.GREEDY, 0.03),
        "doctrine": doctrine_from(doctrine, {}),
        **{f"doctrine:{name}": doctrine_from(doctrine, style) for name, style in doctrine["styles"].items()},
        "planner": planner_from(planner, {}),
        **{f"planner:{name}": planner_from(planner, style) for name, style in planner["styles"].items()},
    }


def script_names() -> list[str]:
    """The names of the compiled scripts, including the styles of `doctrine` and `planner`."""
    return list(_scripts())


def script_named(name: str) -> Script:
    """A copy of a script's engine record. Raises ValueError if there is no such script."""
    if name not in _scripts():
        raise ValueError(f"there is no script {name!r}; choose from {', '.join(script_names())}")
    return duplicate(_scripts()[name])


def delegated_stages(kinds: Iterable[str] | str) -> int:
    """Kinds of decision as a bit for each `Stage`. Raises ValueError for an unknown kind."""
    bits = 0
    for kind in [kinds] if isinstance(kinds, str) else kinds:
        if kind not in DELEGABLE:
            raise ValueError(f"cannot delegate {kind!r}; choose from {', '.join(DELEGABLE)}")
        for stage in DELEGABLE[kind]:
            bits |= 1 << stage
    return bits


def seats_for(us: Script, soviet: Script) -> Table[Seat]:
    """The engine's table of seats for two scripts."""
    seats = Table(Seat, 2)
    seats.items[0].script, seats.items[1].script = us, soviet
    return seats


def play_to_end(battle: Battle, record: Game, seats: Table[Seat], seed: int = NONE) -> None:
    """Let the seats' scripts finish an engine record, in compiled code. A seed redraws the dice."""
    threat_maps = items(per_thread.threat_maps.table)
    play_out(battle.addresses, record, items(seats), threat_maps, per_thread.scratch, seed)


class ScriptPlayer:
    """A compiled script as a player. Its choices depend only on its seed and the views that it is shown.

    Args:
        name: One of `script_names()`.
        seed: Fixes its random choices. None draws a fresh seed.

    Raises:
        ValueError: There is no such script.
    """

    def __init__(self, name: str, seed: int | None = 0) -> None:
        self.name, self.seat, self._threat_maps = name, Seat(), ThreatMaps()
        self.seat.script = script_named(name)
        self.version = VERSIONS[name.partition(":")[0]]
        self.reseed(seed)

    def reseed(self, seed: int | None) -> None:
        """Begin a new game: forget any orders, and start its random choices afresh from a seed."""
        clear_orders(self.seat)
        seed_rng(self.seat.rng, checked_seed(seed))

    def act(self, view: BaseView) -> int:
        """The script's action in the view of the side to act. Raises ValueError for any other view."""
        return self.choose(view._battle.board, view._record)

    def choose(self, board: Board, view: Game) -> int:
        """`view` is the redacted game of the side to act."""
        if view.legal_count == 0:
            raise ValueError("this side has no decision to make")
        return seat_action(board, view, self.seat, self._threat_maps.of[view.flow.to_act], per_thread.scratch)


class Delegate(ScriptPlayer):
    """`doctrine`, making some decisions for another player. For the rest, `choose` gives NONE.

    Args:
        kinds: The kinds of decision, as in an env's `delegate`.
        pack_orders: Also decide whether to give an order that a rule pack adds to another kind of decision.
    """

    def __init__(self, kinds: Iterable[str], pack_orders: bool = False) -> None:
        super().__init__(DELEGATE)
        self.seat.script.stages, self.seat.script.pack_orders = delegated_stages(kinds), pack_orders

    def action(self, view: BaseView) -> int | None:
        """The script's action, or None if the other player is to choose."""
        if not (self.decides(view) or self.judges_pack_orders(view)):
            return None
        action = self.act(view)
        return None if action == NONE else action

    def decides(self, view: BaseView) -> bool:
        """Whether the decision is of a delegated kind."""
        return view._record.legal_count > 0 and has_stage(self.seat.script, view._record)

    def judges_pack_orders(self, view: BaseView) -> bool:
        """Whether some legal actions are a pack's orders, which only the script may give."""
        return judges_pack_orders(view._battle.board, view._record, self.seat.script)

    @staticmethod
    def pack_order_mask(view: BaseView) -> list[bool]:
        """For each legal action, whether it is an order that a rule pack adds."""
        return [is_pack_verb(action) for action in view.legal_actions()]
