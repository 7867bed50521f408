"""Generalised advantage estimation for two sides that take turns, discounted by the game's clock."""

from typing import NamedTuple

import numpy as np

from ty_agents.learn.positions import Flags, Floats, Ints
from ty_agents.learn.recipe import Credit


class Moment(NamedTuple):
    """One decision in each game of a batch, and what came of it."""

    side: Ints
    turn: Ints
    learning: Flags
    """The decision was the learner's."""
    value: Floats
    potential: Floats
    rewards: Floats
    done: Flags


def advantages(moments: list[Moment], credit: Credit) -> tuple[Floats, Flags]:
    """Both are moments x games. The flags mark the learner's decisions whose sequel is known.

    Each side of each game is a stream of its own, valued from its own view. A result reaches a side's last
    decision whoever made the game's last.
    """
    games = np.arange(len(moments[0].side))
    gains = np.zeros((len(moments), len(games)), np.float32)
    usable = np.zeros(gains.shape, np.bool_)
    value, gain, turn = (np.zeros((len(games), 2), np.float32) for _ in range(3))
    known, over = (np.zeros((len(games), 2), np.bool_) for _ in range(2))
    for time, moment in reversed(list(enumerate(moments))):
        if moment.done.any():
            value[moment.done], gain[moment.done] = moment.rewards[moment.done], 0
            known[moment.done] = over[moment.done] = True
        game = games[moment.learning]
        stream = game, moment.side[game]
        ended, own = over[stream], moment.value[game]
        turns = np.where(ended | ~known[stream], 0, turn[stream] - moment.turn[game])
        outcome = (1 - credit.margin) * value[stream] + credit.margin * moment.potential[game]
        trace = credit.trace_per_decision * credit.trace**turns
        sequel = np.where(ended, outcome, value[stream] + trace * gain[stream])
        gains[time, game] = gain[stream] = (credit.discount**turns * sequel - own) * known[stream]
        usable[time, game] = known[stream]
        value[stream], turn[stream], known[stream], over[stream] = own, moment.turn[game], True, False
    return gains, usable
