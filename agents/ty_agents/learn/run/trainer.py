"""One learner of a run: its network, optimiser, opponents, trials and files. `stages` says when it acts."""

import math
from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
import torch

from ty_agents.bots.files import POLICY
from ty_agents.learn.checkpoints import State, write_checkpoint
from ty_agents.learn.collect.league import EXPLOITER, OTHER_SIDE, TARGET
from ty_agents.learn.collect.matches import EpisodeResult, FrozenNetwork
from ty_agents.learn.collect.rollouts import Rollout, RolloutRequest
from ty_agents.learn.collect.scenario_mix import scenario_groups
from ty_agents.learn.learner import Learner
from ty_agents.learn.model.factory import build_network
from ty_agents.learn.network import BaseNetwork, Weights
from ty_agents.learn.onnx_export import as_model
from ty_agents.learn.recipe import SELF, Recipe, Stage, scheduled_value
from ty_agents.learn.run import metrics
from ty_agents.learn.run.folder import CHECKPOINT, LATEST, METRICS
from ty_agents.learn.run.opponents import Players
from ty_agents.learn.run.trials import Scores, trial
from ty_env.files import write_atomically
from ty_env.terms import SIDES

ROLLOUTS, UPDATES, TRIALS, FRESH_GAMES, PAIR = range(5)
"""Added to the run's seed, so that each of these has random numbers of its own."""
START = "start"


def _move_toward(average: BaseNetwork, network: BaseNetwork, share: float) -> None:
    """Whole numbers among the weights, such as a count of batches, are copied."""
    for old, new in zip(average.state_dict().values(), network.state_dict().values(), strict=True):
        old.copy_(old.lerp(new, share) if old.is_floating_point() else new)


class Trainer:
    """With `paired`, the recipe is one side's of a pair, and the caller sets `rival` to the other side."""

    def __init__(self, recipe: Recipe, folder: Path, state: State, players: Players, paired: bool) -> None:
        self.recipe, self.folder, self.state, self.counters = recipe, folder, state, state.counters
        self.seed = [recipe.seed, PAIR, SIDES.index(recipe.side)] if paired else [recipe.seed]
        self.rival = self
        """Whom `self` stands for among the opponents, and whose past selves a league meets."""
        self._best_scores: Scores | None = None
        self._anchor: BaseNetwork | None = None
        self._players, self._device = players, torch.device(recipe.device)
        self.network = build_network(state.architecture).load(state.weights)
        random = np.random.default_rng([*self.seed, UPDATES, self.counters.updates])
        self._learner = Learner(self.network, self._device, random)
        self._learner.restore(state.moments)
        if paired and state.start and not self.counters.trials:
            # The two sides share one file, so both must have the recipe's temperature and delegation.
            state.start = self._model(state.anchor)

    @property
    def _stage(self) -> Stage:
        """The last one, once this learner has finished."""
        return self.recipe.stages[min(self.counters.stage, len(self.recipe.stages) - 1)]

    def begin_stage(self) -> None:
        state = self.state
        self._scenarios = [group.name for group in scenario_groups(self.recipe, self._stage.scenarios)]
        if self._stage.average and not state.anchor:
            state.anchor = self.network.weights()
        self._anchor = (
            build_network(state.architecture).load(state.anchor).to(self._device) if state.anchor else None
        )

    def playing_weights(self) -> Weights:
        """Those of the stage's bot. The anchor is the moving average or, in an exploit stage, the learner."""
        anchored = self._stage.average or self._stage.kind == "exploit"
        return self.state.anchor if anchored and self.state.anchor else self.network.weights()

    def as_played(self, weights: Weights) -> FrozenNetwork:
        return FrozenNetwork(self.state.architecture, weights, self.recipe.temperature, self.recipe.draw)

    def request(self, progress: float) -> RolloutRequest:
        stage, league, rival = self._stage, self.state.league, self.rival
        if stage.kind == "league" and not league.past:
            self.freeze_rival()
        weights = league.past | ({} if rival is self else {OTHER_SIDE: rival.network.weights()})
        frozen = {name: FrozenNetwork(rival.state.architecture, each) for name, each in weights.items()}
        if stage.kind == "exploit":
            frozen = {TARGET: self.as_played(self.state.anchor)}
        pairings = league.pairings(self.recipe, stage, self._players, paired=rival is not self)
        request = RolloutRequest(
            self.network.weights(), pairings, self._players.frozen | frozen, stage.credit, stage.scenarios
        )
        if stage.kind == "league":
            prioritised = [league.prioritised(pairings, scenario) for scenario in self._scenarios]
            return request._replace(prioritised=prioritised)
        if stage.kind != "clone":
            return request
        return request._replace(
            teacher=stage.teacher, teacher_plays=scheduled_value(stage.teacher_plays, progress)
        )

    def freeze_rival(self) -> None:
        self.state.league.freeze(self.rival.playing_weights(), self._stage.past_selves)

    def update(self, rollouts: list[Rollout], progress: float) -> dict[str, float]:
        figures = self._learner.update(rollouts, self._stage, progress, self._anchor)
        if self._stage.average and self._anchor is not None:
            steps = sum(rollout.samples.positions.size for rollout in rollouts)
            _move_toward(self._anchor, self.network, 1 - math.exp(-steps / self._stage.average))
            self.state.anchor = self._anchor.weights()
        return figures

    def end_exploit_stage(self) -> None:
        """The exploiter joins the league, and the learner goes on from where it was frozen."""
        self.state.league.add_exploiter(self.network.weights())
        self.network.load(self.state.anchor)
        self.counters.stage += 1

    def note(self, rollouts: list[Rollout], figures: dict[str, float], seconds: float) -> None:
        """Count an update, and add its row to the history."""
        counters = self.counters
        outcomes = [outcome for rollout in rollouts for outcome in rollout.outcomes]
        steps = sum(rollout.samples.positions.size for rollout in rollouts)
        counters.steps[counters.stage] += steps
        counters.seconds[counters.stage] += seconds
        counters.updates, counters.games = counters.updates + 1, counters.games + len(outcomes)
        counters.failures += sum(rollout.failures for rollout in rollouts)
        self.state.league.note(outcomes, self._scenarios)
        row = {"stage": counters.stage, "steps": sum(counters.steps), "minutes": sum(counters.seconds) / 60}
        row |= {"decisions_per_second": steps / seconds, **figures, **self._scores(outcomes)}
        counters.history.append({name: round(figure, 6) for name, figure in row.items()})

    def _scores(self, outcomes: list[EpisodeResult]) -> dict[str, float]:
        """An opponent's curve is named by the end of its path, unless another's ends alike."""
        names = {name for stage in self.recipe.stages for name in self.recipe.opponents(stage)}
        names |= {OTHER_SIDE, TARGET}
        ends, groups = Counter(Path(name).name for name in names), defaultdict(list)
        past = "past selves" if self.rival is self else f"{OTHER_SIDE}'s past selves"
        for _, side, opponent, score, _ in outcomes:
            if opponent != SELF:
                end = Path(opponent).name
                name = end if end and ends[end] == 1 else opponent
                if opponent not in names:
                    name = "exploiters" if opponent.startswith(EXPLOITER) else past
                groups[f"{SIDES[side]} against {name}"].append(score)
        means = {f"score/{name}": sum(scores) / len(scores) for name, scores in groups.items()}
        return means | {f"games/{name}": len(scores) for name, scores in groups.items()}

    def evaluation(self) -> dict[str, Any]:
        """The next of `counters.evaluations`. A pair also keeps the network, for its cross-table."""
        counters, weights = self.counters, self.playing_weights()
        number = len(counters.evaluations)
        trained = counters.games - (counters.evaluations[-1]["games"] if number else counters.games)
        network = self.as_played(weights)
        seed = [*self.seed, FRESH_GAMES, number]
        row = {"steps": sum(counters.steps), "minutes": sum(counters.seconds) / 60, "games": counters.games}
        scores = metrics.fresh_scores(network, self.recipe, self._players, trained, seed)
        if self.rival is self:
            return row | {"scores": scores}
        file = Path("checkpoints", f"{number}.onnx")
        write_atomically(self.folder / file, self._model(weights))
        arrays = {name: array.copy(order="C") for name, array in weights.items()}
        write_atomically(self.folder / file.with_suffix(".safetensors"), safetensors.numpy.save(arrays))
        return row | {"scores": scores, "file": file.as_posix()}

    def play_trial(self, label: str) -> tuple[dict[str, Any], Scores]:
        """Play the bot that a stage ends with, or that the run starts from. This changes no state."""
        state, counters = self.state, self.counters
        file = f"stages/{len(counters.trials) + 1}-{label}.onnx"
        model = state.start if label == START else self._model(self.playing_weights())
        write_atomically(self.folder / file, model)
        scores = self._trial(file)
        gain, promoted = self._judged(scores)
        row = {"stage": label, "steps": sum(counters.steps), "minutes": round(sum(counters.seconds) / 60, 2)}
        return row | scores.tally() | {"gain": gain, "promoted": promoted, "file": file}, scores

    def record_trial(self, row: dict[str, Any], scores: Scores) -> None:
        """Promote the bot if it has earned that, and go on to the next stage."""
        state, counters, weights = self.state, self.counters, self.playing_weights()
        counters.trials.append(row)
        if row["promoted"]:
            self._best_scores = scores
        if row["stage"] != START:
            if row["promoted"]:
                state.best, state.start = weights, b""
            counters.stage, state.anchor = counters.stage + 1, weights
            self.network.load(weights)

    def _trial(self, file: str) -> Scores:
        return trial(str((self.folder / file).absolute()), self.recipe, self._players, [*self.seed, TRIALS])

    def _judged(self, scores: Scores) -> tuple[float | None, bool]:
        """The gain over the run's agent, and whether it earns promotion.

        The starting bot gives way only to a gain beyond chance, and an earlier stage to any score as good.
        """
        promoted = [row["stage"] for row in self.counters.trials if row["promoted"]]
        if not promoted or not len(scores.points):
            return None, True
        if self._best_scores is None:
            # The run was resumed, and the scores of single games are not stored.
            self._best_scores = self._trial(POLICY)
        gain, margin = scores.gain_over(self._best_scores)
        return gain, gain > margin if promoted[-1] == START else gain >= 0

    def summary(self) -> dict[str, Any]:
        """It goes into the bots' metadata, so it names no path."""
        recipe, counters = self.recipe, self.counters
        return {
            "scenarios": [Path(name).name for name in dict.fromkeys(chain(*recipe.scenario_mixes()))],
            "side": recipe.side,
            "seed": recipe.seed,
            "steps": sum(counters.steps),
            "games": counters.games,
            "failed_games": counters.failures,
            "minutes": round(sum(counters.seconds) / 60, 2),
            "cpu_minutes": round(counters.cpu_seconds / 60, 2),
            "stages": counters.trials,
        }

    def _model(self, weights: Weights) -> bytes:
        recipe = self.recipe
        return as_model(
            self.state.architecture, weights, recipe.temperature, recipe.delegate, self.summary(), recipe.draw
        )

    def save(self) -> None:
        state, counters = self.state, self.counters
        state.weights, state.moments = self.network.weights(), self._learner.moments()
        write_checkpoint(self.folder / CHECKPOINT, state)
        playing = self.playing_weights()
        write_atomically(self.folder / LATEST, self._model(playing))
        write_atomically(self.folder / POLICY, state.start or self._model(state.best or playing))
        write_atomically(self.folder / METRICS, metrics.as_csv(counters.history, counters.evaluations))
