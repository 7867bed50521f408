"""The decisions that a bot leaves to the `doctrine` script, whether it runs in Python or as a program."""

from collections.abc import Iterable

from ty_env import View
from ty_env.engine.actions import DIRECTIONS
from ty_env.engine.questions import is_pack_verb
from ty_env.scripts import DELEGATE, ScriptPlayer, delegated_stages


class Delegate:
    """Makes whole kinds of decision for a bot.

    Args:
        kinds: The kinds of decision, as in an env's `delegate`.
        pack_orders: Also decide whether to give an order that a rule pack adds to another kind of decision.
    """

    def __init__(self, kinds: Iterable[str], pack_orders: bool = False) -> None:
        self._stages, self._pack_orders = delegated_stages(kinds), pack_orders
        self._script = ScriptPlayer(DELEGATE)

    def reseed(self, seed: int) -> None:
        self._script.reseed(seed)

    def action(self, view: View) -> int | None:
        """The script's action, or None if the bot is to choose."""
        board, record = view._battle.board, view._record
        if self.decides(view):
            return self._script.choose(board, record, delegated=True)
        if self.judges_pack_orders(view) and is_pack_verb(action := self._script.choose(board, record)):
            return action
        return None

    def decides(self, view: View) -> bool:
        """Whether the decision is of a delegated kind."""
        return bool(view._record.legal_count and self._stages >> view._record.flow.stage & 1)

    def judges_pack_orders(self, view: View) -> bool:
        """Whether some legal actions are a pack's orders, which only the script may give."""
        if not self._pack_orders or not view._battle.board.packed or view.decision == "special":
            return False
        return any(map(is_pack_verb, view.legal_actions().tolist()[:DIRECTIONS]))
