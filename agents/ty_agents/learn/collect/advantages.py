"""Generalised advantage estimation for two sides that take turns, discounted by game turns."""

from typing import NamedTuple

import numpy as np

from ty_agents.learn.positions import Flags, Floats, Ints
from ty_agents.learn.recipe import AdvantageSettings


class Transition(NamedTuple):
    """One decision in each game of a batch, and what came of it."""

    side: Ints
    turn: Ints
    learning: Flags
    """The decision was the learner's."""
    value: Floats
    potential: Floats
    rewards: Floats
    done: Flags


def advantages(transitions: list[Transition], credit: AdvantageSettings) -> tuple[Floats, Flags]:
    """Both are transitions x games. The flags mark the learner's decisions whose next state is known.

    Each side of each game is a stream of its own, valued from its own view. A result reaches a side's last
    decision whoever made the game's last.
    """
    games = np.arange(len(transitions[0].side))
    gains = np.zeros((len(transitions), len(games)), np.float32)
    usable = np.zeros(gains.shape, np.bool_)
    value, gain, turn = (np.zeros((len(games), 2), np.float32) for _ in range(3))
    known, over = (np.zeros((len(games), 2), np.bool_) for _ in range(2))
    for time, transition in reversed(list(enumerate(transitions))):
        if transition.done.any():
            value[transition.done], gain[transition.done] = transition.rewards[transition.done], 0
            known[transition.done] = over[transition.done] = True
        game = games[transition.learning]
        stream = game, transition.side[game]
        ended, own = over[stream], transition.value[game]
        turns = np.where(ended | ~known[stream], 0, turn[stream] - transition.turn[game])
        outcome = (1 - credit.margin) * value[stream] + credit.margin * transition.potential[game]
        trace = credit.trace_per_decision * credit.trace**turns
        target = np.where(ended, outcome, value[stream] + trace * gain[stream])
        gains[time, game] = gain[stream] = (credit.discount**turns * target - own) * known[stream]
        usable[time, game] = known[stream]
        value[stream], turn[stream], known[stream], over[stream] = own, transition.turn[game], True, False
    return gains, usable


def streams_of(transitions: list[Transition]) -> Ints:
    """Transitions x games: a number that is the same for one side's decisions in one game."""
    done, sides = np.stack([each.done for each in transitions]), np.stack([each.side for each in transitions])
    earlier_games, size = done.cumsum(axis=0) - done, done.shape[1]
    streams: Ints = 2 * (earlier_games * size + np.arange(size)) + sides
    return streams
