"""The compiled players: scripts and shipped networks by name, and one as a player."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, cast

from ty_env.content import Battle
from ty_env.engine.entries import play_out, reseed_seat, seat_action
from ty_env.engine.jit import items
from ty_env.engine.loop.questions import is_pack_verb
from ty_env.engine.players.scripts import Method, Script, has_stage
from ty_env.engine.players.seats import DELEGABLE, Seat, judges_pack_orders
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import Table, duplicate
from ty_env.engine.records.game import Game
from ty_env.files import read_yaml, shown
from ty_env.layout import FEATURES
from ty_env.networks import PackedNetwork, bot_metadata, network_in, shipped_networks
from ty_env.observations import ThreatMaps, per_thread
from ty_env.script_weights import DOCTRINE_FILE, PLANNER_FILE, doctrine_from, plain_script, planner_from
from ty_env.terms import SIDES, checked_seed, sides_of
from ty_env.view import BaseView

DELEGATE = "doctrine"
"""The script that answers delegated decisions."""
DELEGABLE_KINDS = tuple(DELEGABLE)
"""The kinds of decision that `delegate` accepts."""
VERSIONS = {"random": "1", "greedy": "2", "doctrine": "2", "planner": "2", "commander": "2"}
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
        known = ", ".join([*script_names(), *shipped_networks()])
        raise ValueError(f"there is no script {name!r}; choose from {known}")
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


def decision_columns(kinds: Iterable[str]) -> list[int]:
    """The columns of the global features that mark these kinds of decision."""
    names = (f"decision_{stage.name.lower()}" for kind in kinds for stage in DELEGABLE[kind])
    return [FEATURES["globals"].index(name) for name in names]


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

    network: PackedNetwork | None = None

    def __init__(self, name: str, seed: int | None = 0) -> None:
        self.name, self.seat, self._threat_maps = name, Seat(), ThreatMaps()
        self.seat.script = script_named(name)
        self.version = VERSIONS[name.partition(":")[0]]
        self.reseed(seed)

    def reseed(self, seed: int | None) -> None:
        """Begin a new game: forget any orders, and start its random choices afresh from a seed."""
        reseed_seat(self.seat, checked_seed(seed))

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


class NetworkPlayer(ScriptPlayer):
    """The built-in network as a compiled player. `doctrine` makes the decisions that it delegates.

    Args:
        name: For messages.
        network: Its weights.
        metadata: A bot's, or as much of it as `features`. docs/export.md lists the keys.
    """

    network: PackedNetwork

    def __init__(self, name: str, network: PackedNetwork, metadata: Mapping[str, Any]) -> None:
        super().__init__(DELEGATE)
        self.name, self.network, script = name, network, self.seat.script
        self.sides = tuple(s for s in SIDES if s == metadata.get("training", {}).get("side")) or SIDES
        script.pack_orders = not has_pack_features(metadata["features"])
        script.stages = delegated_stages([*metadata.get("delegate", ()), *["special"] * script.pack_orders])
        script.network, script.temperature = network.address, metadata.get("temperature", 0.0)
        script.drawn_stages = delegated_stages(metadata.get("draw", ()))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.seat.script.network = self.network.address


def has_pack_features(features: Mapping[str, Iterable[str]]) -> bool:
    """Whether a network that reads these features can make the choices of the rule packs."""
    return "decision_special" in features["globals"]


@cache
def _shipped(name: str) -> tuple[PackedNetwork, dict[str, Any]]:
    model = shipped_networks()[name].read_bytes()
    return network_in(model), bot_metadata(model)


def player_named(name: str) -> ScriptPlayer:
    """A new player for a script or a shipped network. Raises ValueError if there is none of that name."""
    return NetworkPlayer(name, *_shipped(name)) if name in shipped_networks() else ScriptPlayer(name)


_shared_player = cache(player_named)


def compiled_form(agent: object) -> ScriptPlayer | None:
    """The player that makes this agent's choices in compiled code, if there is one."""
    # Asking the class leaves out a wrapper that only passes on the attributes of a bot.
    player = cast(Any, agent).compiled_player if hasattr(type(agent), "compiled_player") else agent
    return player if isinstance(player, ScriptPlayer) and not isinstance(player, Delegate) else None


def compiled_player(agent: object, side: str | None = None) -> ScriptPlayer:
    """The player whose script and network stand for an agent. It may be shared, so only read it.

    Args:
        agent: The name of a script or a shipped network, or what `ty_agents.load` gives.
        side: The side that it is to play, if that is known.

    Raises:
        ValueError: There is no such name, the agent cannot run in the engine, or it does not play that side.
    """
    player = _shared_player(agent) if isinstance(agent, str) else compiled_form(agent)
    if player is None:
        raise ValueError(
            f"{getattr(agent, 'name', None) or shown(agent)} cannot play inside the engine, which runs only "
            "the scripts and the built-in network without attention; call its act(view) instead"
        )
    if side is not None and side not in (sides := sides_of(player)):
        raise ValueError(f"{player.name} was trained only for {sides[0]}, so it cannot play {side}")
    return player
