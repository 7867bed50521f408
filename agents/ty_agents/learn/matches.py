"""A batch of games between the learner and a changing cast of scripts, frozen networks and other agents."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import torch

import ty_agents
from ty_agents.bots.bot import knows_packs
from ty_agents.learn.choosing import choose
from ty_agents.learn.fronts import Front
from ty_agents.learn.network import Architecture, Network, Weights
from ty_agents.learn.positions import Flags, Floats, Ints, Positions
from ty_agents.learn.recipe import SELF, Recipe
from ty_env import Batch, Step
from ty_env.engine.questions import is_pack_verb
from ty_env.layout import FEATURES
from ty_env.scripts import DELEGATE, script_names
from ty_env.terms import SIDES

_ASKED, _PACK_VERB = FEATURES["globals"].index("decision_special"), FEATURES["actions"].index("special")


class Frozen(NamedTuple):
    """A network that plays and does not learn."""

    architecture: Architecture
    weights: Weights
    temperature: float = 1.0


class Pairing(NamedTuple):
    front: int
    side: int
    """The learner's."""
    opponent: str
    counts: bool = True
    """False for a game that only keeps its place in the batch busy."""


class Outcome(NamedTuple):
    front: int
    side: int
    opponent: str
    score: float
    """1, 0.5 or 0 for the learner."""


@torch.inference_mode()
def assess(network: Network, positions: Positions) -> tuple[Floats, Floats]:
    logits, values, _ = network.score(positions)
    return logits.cpu().numpy(), values.cpu().numpy()


class Agents:
    """Agents by name, asked one view at a time. Each seat of each game has an instance of its own."""

    def __init__(self, batch: Batch, random: np.random.Generator) -> None:
        self._batch, self._random = batch, random
        self._seated: dict[tuple[str, int, str | None], Any] = {}
        self._playing: set[tuple[str, int, str | None]] = set()

    def act(self, name: str, game: int) -> int:
        view = self._batch.view(game)
        seat = name, game, view.side
        if seat not in self._playing:
            seed = int(self._random.integers(2**31))
            if seat not in self._seated:
                self._seated[seat] = ty_agents.load(name, seed=seed)
            if hasattr(self._seated[seat], "reset"):
                self._seated[seat].reset(view.side, seed)
            self._playing.add(seat)
        return int(self._seated[seat].act(view))

    def end(self, game: int) -> None:
        self._playing = {seat for seat in self._playing if seat[1] != game}

    def close(self) -> None:
        for agent in self._seated.values():
            getattr(agent, "close", lambda: None)()


class Games:
    """`pair` is asked for each game's pairing one game ahead, since a batch restarts a game as it ends."""

    def __init__(
        self,
        recipe: Recipe,
        fronts: list[Front],
        size: int,
        random: np.random.Generator,
        pair: Callable[[int], Pairing],
    ) -> None:
        self._scenarios = list(dict.fromkeys(name for front in fronts for name in front.scenarios))
        self.batch = Batch(
            self._scenarios,
            size,
            int(random.integers(2**63)),
            packs=recipe.packs,
            options=recipe.options,
            delegate=recipe.delegate,
        )
        self.agents = Agents(self.batch, random)
        self._fronts, self._random, self._pair, self._scripts = fronts, random, pair, set(script_names())
        self._frozen: dict[str, tuple[Network, float]] = {}
        self._coming = [self._book(game) for game in range(size)]
        self.step: Step = self.batch.reset()
        self.pairings = list(self._coming)
        self._sides, self._opponents = np.zeros(size, np.int64), np.empty(size, object)
        self._both = np.zeros(size, np.bool_)
        for game in range(size):
            self._begin(game)

    def _book(self, game: int) -> Pairing:
        pairing = self._pair(game)
        scenarios = self._fronts[pairing.front].scenarios
        self.batch.assign(self._scenarios.index(scenarios[self._random.integers(len(scenarios))]), game)
        self.batch.seat(SIDES[pairing.side], None, game)
        script = pairing.opponent if pairing.opponent in self._scripts else None
        self.batch.seat(SIDES[1 - pairing.side], script, game)
        return pairing

    def _begin(self, game: int) -> None:
        self.pairings[game] = pairing = self._coming[game]
        self._sides[game], self._opponents[game] = pairing.side, pairing.opponent
        self._both[game] = pairing.opponent == SELF
        self._coming[game] = self._book(game)

    def cast(self, frozen: Mapping[str, Frozen]) -> None:
        """A network that is no longer named stays until its games are over."""
        wanted = {pairing.opponent for pairing in self.pairings + self._coming} | frozen.keys()
        self._frozen = {name: player for name, player in self._frozen.items() if name in wanted}
        for name, player in frozen.items():
            if name not in self._frozen:
                self._frozen[name] = Network(player.architecture).load(player.weights), player.temperature

    def learners(self) -> Flags:
        """The games in which the next decision is the learner's."""
        flags: Flags = self._both | (self.step.to_act == self._sides)
        return flags

    def replies(self, positions: Positions) -> Ints:
        """The opponents' actions, with the learner's left to be filled in."""
        actions, waiting = np.zeros(positions.size, np.int64), np.flatnonzero(~self.learners())
        for name in dict.fromkeys(self._opponents[waiting]):
            games = waiting[self._opponents[waiting] == name]
            if name in self._frozen:
                actions[games] = self._frozen_replies(name, games, positions.take(games))
            else:
                actions[games] = [self.agents.act(name, game) for game in games.tolist()]
        return actions

    def _frozen_replies(self, name: str, games: Ints, theirs: Positions) -> Ints:
        """Like its bot, a network without the packs' features leaves their choices to `doctrine`."""
        network, temperature = self._frozen[name]
        logits = assess(network, theirs)[0]
        asked, verbs = theirs.globals[:, _ASKED] > 0, theirs.rows[:, _PACK_VERB] > 0
        if knows_packs(network.architecture.features) or not (asked.any() or verbs.any()):
            return self.ids(games, theirs, choose(logits, theirs.row_counts, temperature, self._random))
        places = choose(np.where(verbs, -1e9, logits), theirs.row_counts, temperature, self._random)
        scripted = self.batch.scripted_actions(DELEGATE)[games]
        theirs_to_make = ~asked & [not is_pack_verb(action) for action in scripted.tolist()]
        return np.where(theirs_to_make, self.ids(games, theirs, places), scripted)

    def ids(self, games: Ints, positions: Positions, places: Ints) -> Ints:
        """The actions at these places among the rows of `positions`, which are those of these games."""
        within = places - np.cumsum(positions.row_counts) + positions.row_counts
        actions: Ints = self.step.action_ids[self.step.offsets[games] + within]
        return actions

    def play(self, actions: Ints) -> list[Outcome]:
        self.step = self.batch.step(actions)
        return list(self._ended())

    def _ended(self) -> Iterator[Outcome]:
        for game in np.flatnonzero(self.step.done).tolist():
            front, side, opponent, counts = self.pairings[game]
            if counts:
                yield Outcome(front, side, opponent, (float(self.step.rewards[game, side]) + 1) / 2)
            self.agents.end(game)
            self._begin(game)
