"""Collecting experience. A `RolloutRequest` goes in and a `Rollout` comes out; both are plain data."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from ty_agents.learn.collect.advantages import Transition, advantages, streams_of
from ty_agents.learn.collect.league import TARGET, Pairings
from ty_agents.learn.collect.matches import (
    NO_ANSWER,
    EpisodeResult,
    FrozenNetwork,
    Pairing,
    TrainingGames,
)
from ty_agents.learn.collect.plane_store import PlaneStore
from ty_agents.learn.collect.sampling import draw, shortlist, softmax
from ty_agents.learn.collect.scenario_mix import scenario_groups
from ty_agents.learn.model.factory import arguments_of, build_network
from ty_agents.learn.network import Architecture, Weights
from ty_agents.learn.positions import Flags, Floats, Ints, Positions, halved, members, offsets_of
from ty_agents.learn.recipe import SELF, AdvantageSettings, Recipe
from ty_env.layout import FEATURES
from ty_env.networks import PackedNetwork


class RolloutRequest(NamedTuple):
    weights: Weights
    pairings: Pairings
    frozen: dict[str, FrozenNetwork]
    """The opponents that are networks."""
    credit: AdvantageSettings | None = None
    """In place of the recipe's."""
    scenarios: dict[str, float] | None = None
    """In place of the recipe's."""
    prioritised: Sequence[Pairings] = ()
    """In a league, the same pairings with their weights in each group of scenarios."""
    teacher: str | None = None
    teacher_plays: float = 0.0
    """The share of the learner's decisions in which the teacher's action is the one played."""

    def continues(self, last: "RolloutRequest") -> bool:
        """Whether it plays on in that one's games. An exploiter and the learner each have their own."""
        return self.scenarios == last.scenarios and (TARGET in self.frozen) == (TARGET in last.frozen)


class Samples(NamedTuple):
    """The learner's decisions."""

    positions: Positions
    log_odds: Floats
    """For each action row, the log of the chance that it had of being kept."""
    choices: Ints
    """Among a position's rows, the one that was played or that the teacher named."""
    log_chances: Floats
    values: Floats
    advantages: Floats

    @classmethod
    def joined(cls, parts: Sequence["Samples"]) -> "Samples":
        if len(parts) == 1:
            return parts[0]
        positions, *arrays = zip(*parts, strict=True)
        return cls(Positions.joined(positions), *map(np.concatenate, arrays))

    def take(self, chosen: Ints) -> "Samples":
        log_odds = self.log_odds[members(self.positions.row_counts, chosen)]
        rest = self.choices, self.log_chances, self.values, self.advantages
        return Samples(self.positions.take(chosen), log_odds, *(array[chosen] for array in rest))  # type: ignore[arg-type]


class Rollout(NamedTuple):
    samples: Samples
    usable: Ints
    """The samples to learn from. A side's last in each game has no next state yet, so no advantage."""
    outcomes: list[EpisodeResult]
    failures: int = 0
    """The games in which an opponent or the teacher failed."""
    streams: Ints | None = None
    """For a network with memory, a number for each sample, which one side's decisions in one game share."""


def _packed(architecture: Architecture, weights: Weights) -> PackedNetwork | None:
    """None unless the engine can give this network's logits and values. It has no user's potential."""
    player = None if architecture.potential else FrozenNetwork(architecture, weights).compiled(SELF, ())
    return player.network if player else None


class Collector:
    """Plays games for the learner, and keeps them going from one request to the next. It is seeded."""

    def __init__(self, recipe: Recipe, architecture: Architecture, seed: Sequence[int]) -> None:
        self._recipe = recipe
        self._random = np.random.default_rng(list(seed))
        self._network = build_network(architecture)
        self._reads_planes = "planes" in arguments_of(architecture)
        self._games: TrainingGames | None = None
        self._request: RolloutRequest
        self._cancelled = False

    def _new_games(self, request: RolloutRequest) -> TrainingGames:
        self._groups = groups = scenario_groups(self._recipe, request.scenarios)
        weights, size = np.cumsum([group.weight for group in groups]), self._recipe.rollouts.games
        # Each game of the batch keeps its scenario group, so long battles cannot crowd out short ones.
        self._group_of_game = np.searchsorted(weights, (np.arange(size) + 0.5) / size * weights[-1])
        learner = [self._network.architecture]
        return TrainingGames(self._recipe, groups, size, self._random, self._pair, learner, request.frozen)

    def collect(self, request: RolloutRequest) -> Rollout:
        if self._games is not None and not request.continues(self._request):
            self.close()
            self._games = None
        self._request = request
        self._network.load(request.weights)
        self._packed = _packed(self._network.architecture, request.weights)
        if self._games is None:
            self._games = self._new_games(request)
        games = self._games
        games.set_frozen(request.frozen)
        failures = games.agents.failures
        self._labelled: list[Flags] = []
        self._planes = PlaneStore(len(self._group_of_game))
        parts: list[Samples] = []
        transitions: list[Transition] = []
        outcomes: list[EpisodeResult] = []
        while len(transitions) < self._recipe.rollouts.length or not parts:
            if self._cancelled:
                raise KeyboardInterrupt
            transitions.append(self._step(games, parts, outcomes))
        learning, samples = np.stack([each.learning for each in transitions]), Samples.joined(parts)
        potentials = np.zeros(learning.shape, np.float32)
        potentials[learning] = self._potentials(samples.positions)
        transitions = [
            each._replace(potential=row) for each, row in zip(transitions, potentials, strict=True)
        ]
        gains, known = advantages(transitions, request.credit or self._recipe.credit)
        usable = known[learning] & self._kept(samples.positions) & np.concatenate(self._labelled)
        return Rollout(
            samples._replace(advantages=gains[learning]),
            np.flatnonzero(usable),
            outcomes,
            games.agents.failures - failures,
            streams_of(transitions)[learning] if self._network.memory_size else None,
        )

    @torch.inference_mode()
    def _potentials(self, positions: Positions) -> Floats:
        return self._network.potential(self._network.tensor("globals", positions.globals)).numpy()

    def _kept(self, positions: Positions) -> Flags:
        shares = np.ones(positions.size)
        for kind, share in self._recipe.rollouts.keep.items():
            shares[positions.globals[:, FEATURES["globals"].index(f"decision_{kind}")] > 0] = share
        return self._random.random(positions.size) < shares

    def cancel(self) -> None:
        """Any thread may call this. `collect` then raises KeyboardInterrupt."""
        self._cancelled = True
        if self._games is not None:
            self._games.agents.cancel()

    def close(self) -> None:
        if self._games is not None:
            self._games.agents.close()

    def _pair(self, game: int) -> Pairing:
        group, request = self._group_of_game[game], self._request
        if len(self._groups) > len(self._group_of_game):
            shares = np.array([group.weight for group in self._groups])
            group = self._random.choice(len(shares), p=shares / shares.sum())
        weighted = request.prioritised[group] if request.prioritised else request.pairings
        pairings, weights = zip(*weighted.items(), strict=True)
        side, opponent = pairings[self._random.choice(len(pairings), p=np.divide(weights, sum(weights)))]
        return Pairing(int(group), side, opponent)

    def _step(self, games: TrainingGames, parts: list[Samples], outcomes: list[EpisodeResult]) -> Transition:
        step, learning = games.step, games.learners()
        positions, own = games.positions(), np.flatnonzero(learning)
        actions, values = games.replies(positions), np.zeros(positions.size, np.float32)
        if len(own):
            actions[own], samples = self._decide(
                games, own, positions if learning.all() else positions.take(own)
            )
            values[own] = samples.values
            parts.append(samples)
        outcomes += games.play(actions)
        after = games.step
        unknown = np.zeros_like(values)
        return Transition(step.to_act, step.turn, learning, values, unknown, after.rewards, after.done)

    def _consult(
        self, games: TrainingGames, own: Ints, positions: Positions
    ) -> tuple[Floats, Floats, Floats | None]:
        """The engine runs the built-in network faster. Torch reports outputs that are not finite."""
        if self._packed is not None:
            unit_counts = positions.unit_counts.sum(axis=1)
            logits, values = self._packed.outputs_for_many(
                positions.globals, positions.units, unit_counts, positions.rows, positions.row_counts
            )
            if np.isfinite(logits).all() and np.isfinite(values).all():
                return logits, values, None
        return games.consult(self._network, None, own, positions)

    def _decide(self, games: TrainingGames, own: Ints, positions: Positions) -> tuple[Ints, Samples]:
        logits, values, memory = self._consult(games, own, positions)
        counts, request = positions.row_counts, self._request
        chances = softmax(logits, counts)
        played = chosen = draw(chances, counts, self._random)
        labelled = np.ones(len(own), np.bool_)
        if request.teacher is not None:
            chosen, labelled = self._taught(games, own, counts, request.teacher, played)
            played = np.where(self._random.random(len(own)) < request.teacher_plays, chosen, played)
        self._labelled.append(labelled)
        rows = self._recipe.rollouts.rows if self._network.independent_logits else int(counts.max())
        kept, odds = shortlist(chances, counts, chosen, rows, self._random)
        starts, places = np.searchsorted(kept, offsets_of(counts)), np.searchsorted(kept, chosen)
        weights = chances[kept] / odds
        log_chances = np.log(weights[places] / np.add.reduceat(weights, starts[:-1]))
        stored = self._stored(own, positions, kept)._replace(row_counts=np.diff(starts), memory=memory)
        samples = Samples(stored, np.log(odds), places - starts[:-1], log_chances, values, values)
        return games.ids(own, positions, played), samples

    def _stored(self, own: Ints, positions: Positions, kept: Ints) -> Positions:
        """With only the `kept` action rows, and in 16 bits for the parts that are most of a rollout."""
        rows, planes = positions.rows.take(kept, axis=0), positions.planes
        return positions._replace(
            units=halved(positions.units),
            rows=rows if self._network.independent_logits else halved(rows),
            targets=None if positions.targets is None else positions.targets[kept],
            planes=self._planes.add(own, planes) if planes and self._reads_planes else None,
        )

    def _taught(
        self, games: TrainingGames, own: Ints, counts: Ints, teacher: str, drawn: Ints
    ) -> tuple[Ints, Flags]:
        """The places of the teacher's actions, and where it gave one. Elsewhere `drawn` stands."""
        actions = games.asked(teacher, own)
        ids = games.step.action_ids[members(np.diff(games.step.offsets), own)]
        places, labelled = drawn.copy(), actions != NO_ANSWER
        places[labelled] = np.flatnonzero(ids == np.repeat(actions, counts))
        return places, labelled
