"""A game as a tree with chance nodes, so that no copy of a state can foresee the dice."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from typing import Any

from ty_env.content import Battle
from ty_env.game import Game, View
from ty_env.notation.positions.writing import moment
from ty_env.terms import SIDES, IllegalAction, checked_seed

OUTCOMES = 256
"""Of each chance node. An outcome is not a roll: it is mixed into the seed of the dice."""
OPENING_NODES = 3
"""The chance nodes before the first decision, which draw the secret forces."""


def position_text(view: View) -> str:
    """What changes during a game, as one line of JSON."""
    return json.dumps(moment(view.battle, view._record, view._side), separators=(",", ":"))


@dataclass(eq=False)
class Node:
    """One node of the tree. It never changes, so clones of a state share it."""

    game: Game | None = None
    """None until the opening's chance nodes are past."""
    seed: int = 1
    chance_nodes: int = OPENING_NODES
    """How many come before the next decision."""
    pending: int = 0
    """At a later chance node, the action that waits for its dice."""
    actions: tuple[tuple[int, ...], ...] = ((), ())
    """Each side's own so far."""
    earlier_events: tuple[bytes, ...] = (b"", b"")
    """What each side saw before `game` was sampled."""
    _views: dict[int, View] = field(default_factory=dict, init=False)
    _texts: dict[int, str] = field(default_factory=dict, init=False)

    @classmethod
    def sampled(cls, view: View, seed: int, actions: tuple[int, ...], earlier_events: bytes = b"") -> "Node":
        """A node that fits one side's view and past. Nothing is kept of the other side's past."""
        own = [side == view.side for side in SIDES]
        return cls(
            view.sample(seed),
            seed,
            chance_nodes=0,
            actions=tuple(actions if mine else () for mine in own),
            earlier_events=tuple(earlier_events + view._events if mine else b"" for mine in own),
        )

    def after_action(self, action: int) -> "Node":
        """An action that needs dice leads to a chance node, and is played after it."""
        assert self.game is not None
        side, trial = self.game._record.flow.to_act, self.game.clone()
        trial.apply(action)
        actions = tuple((*own, action) if each == side else own for each, own in enumerate(self.actions))
        if trial._record.dice.count == self.game._record.dice.count:
            return Node(trial, self.seed, 0, 0, actions, self.earlier_events)
        return Node(self.game, self.seed, 1, action, actions, self.earlier_events)

    def after_chance(self, outcome: int, battle: Battle) -> "Node":
        if not 0 <= outcome < OUTCOMES:
            raise IllegalAction(f"a chance outcome is a number from 0 to {OUTCOMES - 1}, not {outcome}")
        seed = checked_seed(self.seed * OUTCOMES + outcome)
        if self.chance_nodes > 1:
            return replace(self, seed=seed, chance_nodes=self.chance_nodes - 1)
        if self.game is None:
            return Node(Game(battle, seed), seed, 0)
        game = self.game.clone(seed)
        game.apply(self.pending)
        return Node(game, seed, 0, 0, self.actions, self.earlier_events)

    def view(self, side: int) -> View:
        assert self.game is not None
        if side not in self._views:
            self._views[side] = self.game.view(SIDES[side])
        return self._views[side]

    def text(self, side: int, with_past: bool) -> str:
        """The position as a side knows it and, if asked, its own actions and a hash of all that it saw."""
        if self.game is None:
            return SIDES[side]
        if side not in self._texts:
            self._texts[side] = f"{SIDES[side]}\n{position_text(self.view(side))}"
        if not with_past:
            return self._texts[side]
        events = hashlib.sha256(self.earlier_events[side] + self.view(side)._events).hexdigest()[:32]
        return f"{self._texts[side]}\nactions: {list(self.actions[side])}\nevents: {events}"

    def __deepcopy__(self, memo: dict[int, Any]) -> "Node":
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_views": {}, "_texts": {}}
