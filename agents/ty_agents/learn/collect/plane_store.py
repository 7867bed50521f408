"""Storing a rollout's planes. Few change from one decision of a game to the next, so only those are kept."""

import numpy as np

from ty_agents.learn.positions import Floats, Ints, Planes, halved


class PlaneStore:
    def __init__(self, games: int) -> None:
        self._games, self._stored = games, 0
        self._last: tuple[Floats, Ints] | None = None
        """Each game's latest planes, and their places in the rollout's table."""

    def add(self, games: Ints, planes: Planes) -> Planes:
        """The new planes of these games. A negative place refers to an earlier part, until all are joined."""
        current = planes.table[planes.places]
        if self._last is None:
            shape = self._games, *current.shape[1:]
            self._last = np.full(shape, np.nan, np.float32), np.zeros(shape[:2], np.int64)
        last, places = self._last
        positions, features = np.nonzero((current != last[games]).any(axis=(2, 3)))
        fresh, start = current[positions, features], self._stored
        self._stored += len(fresh)
        last[games[positions], features] = fresh
        places[games[positions], features] = np.arange(start, self._stored)
        return Planes(halved(fresh), places[games] - start)
