"""A batch of games between the learner and its opponents: scripts, frozen networks and other agents."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
import torch

from ty_agents.bots.files import MASKED
from ty_agents.bots.inputs import MAP_ARGUMENTS, TARGET_ARGUMENTS
from ty_agents.learn.collect.named_agents import NamedAgents
from ty_agents.learn.collect.sampling import choose
from ty_agents.learn.collect.scenario_mix import ScenarioGroup
from ty_agents.learn.model.factory import arguments_of, build_network
from ty_agents.learn.network import Architecture, BaseNetwork, Weights
from ty_agents.learn.positions import Flags, Floats, Ints, Positions
from ty_agents.learn.recipe import SELF, Recipe
from ty_env import Batch, Step
from ty_env.layout import FEATURES
from ty_env.networks import packed_network
from ty_env.scripts import (
    DELEGATE,
    Delegate,
    NetworkPlayer,
    ScriptPlayer,
    decision_columns,
    has_pack_features,
)
from ty_env.terms import SIDES

NO_ANSWER = -1
_ASKED, _PACK_VERB = FEATURES["globals"].index("decision_special"), FEATURES["actions"].index("special")


class FrozenNetwork(NamedTuple):
    """A network that plays and does not learn."""

    architecture: Architecture
    weights: Weights
    temperature: float = 1.0
    draw: tuple[str, ...] = ()
    """As in a bot's metadata."""

    def compiled(self, name: str, delegate: Iterable[str]) -> NetworkPlayer | None:
        """None for a user's network, one with attention, or one whose weights are not finite."""
        features, shaping = self.architecture.features, self.architecture.shaping
        if self.architecture.class_:
            return None
        try:
            network = packed_network([self.weights], features, shaping)
        except ValueError:
            return None
        metadata = {"features": features, "delegate": delegate, "draw": self.draw}
        return NetworkPlayer(name, network, metadata | {"temperature": self.temperature})


class Pairing(NamedTuple):
    group: int
    side: int
    """The learner's."""
    opponent: str
    scenario: str | None = None
    """By default, one is drawn from the front."""
    number: int | None = None
    """Its place in a trial."""


class EpisodeResult(NamedTuple):
    group: int
    side: int
    opponent: str
    score: float
    """1, 0.5 or 0 for the learner."""
    number: int | None = None


class NotFinite(ValueError):
    """A network gave NaN or infinity. `player` names it, and is None for the learner."""

    def __init__(self, message: str, player: str | None = None) -> None:
        super().__init__(message)
        self.player = player


@torch.inference_mode()
def assess(network: BaseNetwork, positions: Positions, name: str | None = None) -> list[Floats]:
    """The logits, the values and, if the network has one, its next memory."""
    logits, values, _, memory = network.score(positions)
    outputs = [tensor.cpu().numpy() for tensor in (logits, values, memory) if tensor is not None]
    if not all(np.isfinite(output).all() for output in outputs):
        raise NotFinite(f"the network of {name or 'the learner'} gives NaN or infinite outputs", name)
    return outputs


def _meets_packs(positions: Positions) -> bool:
    return bool(positions.globals[:, _ASKED].any() or positions.rows[:, _PACK_VERB].any())


class TrainingGames:
    """The games of one collector. A batch restarts a game as it ends, so `pair` is asked one game ahead.

    `architectures` are those of the learners. The batch computes only what they and the `frozen` read.
    Scripts and the built-in network play as opponents inside the batch.
    """

    def __init__(
        self,
        recipe: Recipe,
        groups: list[ScenarioGroup],
        size: int,
        random: np.random.Generator,
        pair: Callable[[int], Pairing],
        architectures: Iterable[Architecture] = (),
        frozen: Mapping[str, FrozenNetwork] | None = None,
    ) -> None:
        self._scenarios = list(dict.fromkeys(name for group in groups for name in group.scenarios))
        battles = [recipe.battle(name) for name in self._scenarios]
        playing = [*architectures, *(each.architecture for each in (frozen or {}).values())]
        asked = {name for architecture in playing for name in arguments_of(architecture)}
        self.batch = Batch(
            battles,
            size,
            int(random.integers(2**63)),
            delegate=recipe.delegate,
            planes="planes" in asked,
            action_targets=bool(asked & TARGET_ARGUMENTS),
        )
        self._map_sizes = None
        if asked & (MAP_ARGUMENTS | TARGET_ARGUMENTS):
            self._map_sizes = np.array([(battle.map.height, battle.map.width) for battle in battles])
        self.agents = NamedAgents(self.batch, random, recipe.time_limit)
        self._groups, self._random, self._pair, self._delegate = groups, random, pair, recipe.delegate
        self._pack_delegate = Delegate(["special"], pack_orders=True)
        self._frozen: dict[str, tuple[BaseNetwork, FrozenNetwork]] = {}
        self._compiled: dict[str, NetworkPlayer] = {}
        """The frozen networks that the engine plays. The others are in `_frozen`."""
        self._memories: dict[str | None, Floats] = {}
        """By player, games x sides x `memory_size`."""
        self._add_frozen(frozen or {})
        self._coming = [self._schedule(game) for game in range(size)]
        self.step: Step = self.batch.reset()
        self.pairings = list(self._coming)
        self._sides, self._opponents = np.zeros(size, np.int64), np.empty(size, object)
        self._both = np.zeros(size, np.bool_)
        for game in range(size):
            self._begin(game)

    def _schedule(self, game: int) -> Pairing:
        pairing = self._pair(game)
        scenarios = self._groups[pairing.group].scenarios
        scenario = pairing.scenario or scenarios[self._random.integers(len(scenarios))]
        self.batch.assign(self._scenarios.index(scenario), game)
        self.batch.seat(SIDES[pairing.side], None, game)
        self.batch.seat(SIDES[1 - pairing.side], self._compiled_player(pairing.opponent), game)
        return pairing

    def _compiled_player(self, name: str) -> ScriptPlayer | None:
        if name == SELF or name in self._frozen:
            return None
        return self._compiled.get(name) or self.agents.compiled(name)

    def _begin(self, game: int) -> None:
        self.pairings[game] = pairing = self._coming[game]
        self._sides[game], self._opponents[game] = pairing.side, pairing.opponent
        self._both[game] = pairing.opponent == SELF
        self._coming[game] = self._schedule(game)
        for memories in self._memories.values():
            memories[game] = 0

    def set_frozen(self, frozen: Mapping[str, FrozenNetwork]) -> None:
        """Set the frozen opponents, or their new weights. One no longer named stays until its games end."""
        wanted = {pairing.opponent for pairing in self.pairings + self._coming} | frozen.keys()
        self._frozen = {name: player for name, player in self._frozen.items() if name in wanted}
        self._memories = {name: each for name, each in self._memories.items() if name in {None, *wanted}}
        self._compiled = {name: player for name, player in self._compiled.items() if name in wanted}
        self._add_frozen(frozen)

    def _add_frozen(self, frozen: Mapping[str, FrozenNetwork]) -> None:
        for name, player in frozen.items():
            if name not in self._frozen and (compiled := player.compiled(name, self._delegate)):
                self._compiled.setdefault(name, compiled).network.overwrite(compiled.network)
                continue
            network = self._frozen[name][0] if name in self._frozen else build_network(player.architecture)
            self._frozen[name] = network.load(player.weights), player

    def positions(self) -> Positions:
        """The position in each game, for its side to act."""
        return Positions.of(self.step, self._map_sizes)

    def consult(
        self, network: BaseNetwork, name: str | None, games: Ints, positions: Positions
    ) -> tuple[Floats, Floats, Floats | None]:
        """A player's logits and values in these games, and the memory that it had, which is then advanced."""
        if not network.memory_size:
            logits, values = assess(network, positions, name)
            return logits, values, None
        if name not in self._memories:
            self._memories[name] = np.zeros((len(self.batch), len(SIDES), network.memory_size), np.float32)
        memories, seats = self._memories[name], (games, self.step.to_act[games])
        before = memories[seats]
        logits, values, memories[seats] = assess(network, positions._replace(memory=before), name)
        return logits, values, before

    def learners(self) -> Flags:
        """The games in which the next decision is the learner's."""
        flags: Flags = self._both | (self.step.to_act == self._sides)
        return flags

    def replies(self, positions: Positions) -> Ints:
        """The opponents' actions, with the learner's left to be filled in."""
        actions, waiting = np.zeros(positions.size, np.int64), np.flatnonzero(~self.learners())
        for name in dict.fromkeys(self._opponents[waiting]):
            games = waiting[self._opponents[waiting] == name]
            actions[games] = self.answers(name, games, positions)
        return actions

    def answers(self, name: str, games: Ints, positions: Positions) -> Ints:
        """That player's actions in these games. `doctrine` finishes a game in which the player fails."""
        if name in self._frozen:
            theirs = positions if len(games) == positions.size else positions.take(games)
            return self._frozen_replies(name, games, theirs)
        actions = self.asked(name, games)
        if (failed := actions == NO_ANSWER).any():
            actions[failed] = self.batch.scripted_actions(DELEGATE)[games[failed]]
        return actions

    def asked(self, name: str, games: Ints) -> Ints:
        """That agent's actions in these games, or NO_ANSWER where it has failed."""
        if player := self._compiled.get(name) or self.agents.compiled(name):
            return self.batch.scripted_actions(player)[games]
        actions = (self.agents.act(name, game) for game in games.tolist())
        return np.array([NO_ANSWER if action is None else action for action in actions], np.int64)

    def _frozen_replies(self, name: str, games: Ints, theirs: Positions) -> Ints:
        """Like its bot, a network without the packs' features leaves their choices to `doctrine`."""
        network, player = self._frozen[name]
        logits = self.consult(network, name, games, theirs)[0]
        delegates = not has_pack_features(network.architecture.features) and _meets_packs(theirs)
        if delegates:
            logits = np.where(theirs.rows[:, _PACK_VERB] > 0, MASKED, logits)
        places = choose(logits, theirs.row_counts, player.temperature, self._random)
        if player.draw:
            draws = theirs.globals[:, decision_columns(player.draw)].any(axis=1)
            places = np.where(draws, choose(logits, theirs.row_counts, 1.0, self._random), places)
        own = self.ids(games, theirs, places)
        if not delegates:
            return own
        scripted = self.batch.scripted_actions(self._pack_delegate)[games]
        return np.where(scripted == NO_ANSWER, own, scripted)

    def ids(self, games: Ints, positions: Positions, places: Ints) -> Ints:
        """The actions at these places among the rows of `positions`, which are those of these games."""
        within = places - np.cumsum(positions.row_counts) + positions.row_counts
        actions: Ints = self.step.action_ids[self.step.offsets[games] + within]
        return actions

    def play(self, actions: Ints) -> list[EpisodeResult]:
        self.step = self.batch.step(actions)
        return list(self._ended())

    def _ended(self) -> Iterator[EpisodeResult]:
        for game in np.flatnonzero(self.step.done).tolist():
            group, side, opponent, _, number = self.pairings[game]
            if not self.agents.has_failed(game):
                yield EpisodeResult(
                    group, side, opponent, (float(self.step.rewards[game, side]) + 1) / 2, number
                )
            self.agents.end(game)
            self._begin(game)
