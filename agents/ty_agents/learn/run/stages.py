"""A recipe's stages, one after another: collect, update, checkpoint, and hold a trial at each stage's end."""

import contextlib
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ty_agents.bots.files import POLICY
from ty_agents.learn.checkpoints import State, write_checkpoint
from ty_agents.learn.collect.league import GENERATIONS
from ty_agents.learn.collect.matches import EpisodeResult, FrozenNetwork, NotFinite
from ty_agents.learn.collect.rollouts import Rollout, RolloutRequest
from ty_agents.learn.collect.workers import Workers
from ty_agents.learn.learner import Learner
from ty_agents.learn.model.factory import build_network
from ty_agents.learn.network import Weights
from ty_agents.learn.onnx_export import as_model
from ty_agents.learn.recipe import SELF, Recipe, Stage, scheduled_value
from ty_agents.learn.run.folder import CHECKPOINT, LATEST
from ty_agents.learn.run.opponents import Players
from ty_agents.learn.run.progress import ProgressLogger
from ty_agents.learn.run.trials import Scores, trial
from ty_agents.signals import Interrupts
from ty_env.files import write_atomically
from ty_env.terms import SIDES

ROLLOUTS, UPDATES, TRIALS = range(3)
"""Added to the run's seed, so that each of these has random numbers of its own."""
START = "start"


class Trainer:
    def __init__(
        self,
        recipe: Recipe,
        folder: Path,
        state: State,
        players: Players,
        logger: ProgressLogger,
        interrupts: Interrupts,
    ) -> None:
        self.recipe, self.folder, self.state, self.counters = recipe, folder, state, state.counters
        self._interrupts, self._half_changed = interrupts, False
        self._best_scores: Scores | None = None
        self._players, self._logger, self._device = players, logger, torch.device(recipe.device)
        self.network = build_network(state.architecture).load(state.weights)
        random = np.random.default_rng([recipe.seed, UPDATES, self.counters.updates])
        self._learner = Learner(self.network, self._device, random)
        self._learner.restore(state.moments)

    def run(self, workers: Workers) -> None:
        """Train to the end of the budget. Whatever stops it sooner, the finished updates are saved."""
        try:
            self._run_stages(workers)
        except BaseException as error:
            if isinstance(error, NotFinite) and error.player is None:
                raise ValueError(
                    f"training diverged in stage {self.counters.stage + 1}, after "
                    f"{sum(self.counters.steps):,} decisions: {error}. {self.folder} keeps the weights of "
                    "its last checkpoint; begin a new run, with `start_from` this one "
                    "and a lower learning_rate"
                ) from error
            if not self._half_changed:
                self.save()
            raise

    def _run_stages(self, workers: Workers) -> None:
        counters, stages = self.counters, self.recipe.stages
        if counters.stage == len(stages) and self._progress(len(stages) - 1) < 1:
            counters.stage -= 1
        self.save()
        if self.state.start and not counters.trials:
            self._hold_trial(START)
        while counters.stage < len(stages):
            self._train(stages[counters.stage], workers)
            self.save()
            self._hold_trial(stages[counters.stage].kind)

    @contextlib.contextmanager
    def _changing_state(self) -> Iterator[None]:
        """A first Ctrl-C waits for the end of this block. If anything else ends it, nothing more is saved."""
        with self._interrupts.deferred():
            self._half_changed = True
            yield
            self._half_changed = False

    def _progress(self, place: int) -> float:
        """A stage gets its share of what the stages before it left of the budget."""
        recipe, counters = self.recipe, self.counters
        budget = recipe.steps or 60 * (recipe.minutes or 0)
        spent = counters.steps if recipe.steps else counters.seconds
        shares = [stage.share for stage in recipe.stages[place:]]
        allowed = (budget - sum(spent[:place])) * shares[0] / sum(shares)
        return spent[place] / allowed if allowed > 0 else 1.0

    def _train(self, stage: Stage, workers: Workers) -> None:
        state, counters, place = self.state, self.counters, self.counters.stage
        anchor = (
            build_network(state.architecture).load(state.anchor).to(self._device) if state.anchor else None
        )
        saved, begun = time.monotonic(), False
        while (progress := self._progress(place)) < 1:
            wall, cpu = time.monotonic(), time.process_time()
            if not begun:
                workers.begin(self._request(stage, progress))
            rollouts = workers.finish()
            if begun := self.recipe.rollouts.overlap:
                workers.begin(self._request(stage, progress))
            with self._changing_state():
                figures = self._learner.update(rollouts, stage, progress, anchor)
                counters.cpu_seconds += time.process_time() - cpu
                self._note(stage, rollouts, figures, time.monotonic() - wall)
                generation = int(self._progress(place) * GENERATIONS)
                if stage.kind == "league" and generation > int(progress * GENERATIONS):
                    state.league.freeze(self.network.weights(), stage.past_selves)
            if time.monotonic() - saved >= self.recipe.checkpoint_seconds:
                self.save()
                saved = time.monotonic()
        if begun:
            workers.finish()

    def _request(self, stage: Stage, progress: float) -> RolloutRequest:
        league, weights = self.state.league, self.network.weights()
        if stage.kind == "league" and not league.past:
            league.freeze(weights, stage.past_selves)
        past = {name: FrozenNetwork(self.state.architecture, each) for name, each in league.past.items()}
        pairings = league.pairings(self.recipe, stage, self._players)
        request = RolloutRequest(weights, pairings, self._players.frozen | past, stage.credit)
        if stage.kind != "clone":
            return request
        return request._replace(
            teacher=stage.teacher, teacher_plays=scheduled_value(stage.teacher_plays, progress)
        )

    def _note(self, stage: Stage, rollouts: list[Rollout], figures: dict[str, float], seconds: float) -> None:
        counters = self.counters
        outcomes = [outcome for rollout in rollouts for outcome in rollout.outcomes]
        steps = sum(rollout.samples.positions.size for rollout in rollouts)
        counters.steps[counters.stage] += steps
        counters.seconds[counters.stage] += seconds
        counters.updates, counters.games = counters.updates + 1, counters.games + len(outcomes)
        counters.failures += sum(rollout.failures for rollout in rollouts)
        self.state.league.note(outcomes)
        row = {"stage": counters.stage, "steps": sum(counters.steps), "minutes": sum(counters.seconds) / 60}
        row |= {"decisions_per_second": steps / seconds, **figures, **_scores(outcomes, self.recipe)}
        counters.history.append({name: round(figure, 6) for name, figure in row.items()})
        self._logger.update(stage.kind, min(self._progress(counters.stage), 1), counters)

    def _hold_trial(self, label: str) -> None:
        """Play the bot that a stage ends with, or that the run starts from, and perhaps promote it."""
        state, counters, weights = self.state, self.counters, self.network.weights()
        self._logger.say(f"Trial after {label}")
        name = f"stages/{len(counters.trials) + 1}-{label}.onnx"
        write_atomically(self.folder / name, state.start if label == START else self._model(weights))
        scores = self._trial(name)
        gain, promoted = self._judged(scores)
        with self._changing_state():
            counters.trials.append(
                {
                    "stage": label,
                    "steps": sum(counters.steps),
                    "minutes": round(sum(counters.seconds) / 60, 2),
                }
                | {"games": scores.games, "score": scores.mean(), "interval": list(scores.interval())}
                | {"gain": gain, "promoted": promoted, "file": name}
            )
            if promoted:
                self._best_scores = scores
            if label != START:
                if promoted:
                    state.best, state.start = weights, b""
                counters.stage, state.anchor = counters.stage + 1, weights
        self.save()

    def _trial(self, file: str) -> Scores:
        return trial(
            str((self.folder / file).absolute()), self.recipe, self._players, [self.recipe.seed, TRIALS]
        )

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
            "scenarios": [Path(name).name for name in recipe.scenarios],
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
        return as_model(self.state.architecture, weights, recipe.temperature, recipe.delegate, self.summary())

    def save(self) -> None:
        state = self.state
        with self._interrupts.deferred():
            state.weights, state.moments = self.network.weights(), self._learner.moments()
            write_checkpoint(self.folder / CHECKPOINT, state)
            write_atomically(self.folder / LATEST, self._model(state.weights))
            write_atomically(self.folder / POLICY, state.start or self._model(state.best or state.weights))


def _scores(outcomes: list[EpisodeResult], recipe: Recipe) -> dict[str, float]:
    """An opponent's curve is named by the end of its path, unless another's ends alike."""
    names = {name for stage in recipe.stages for name in recipe.opponents(stage)}
    ends, groups = Counter(Path(name).name for name in names), defaultdict(list)
    for _, side, opponent, score, _ in outcomes:
        if opponent != SELF:
            end = Path(opponent).name
            name = "past selves" if opponent not in names else end if end and ends[end] == 1 else opponent
            groups[f"{SIDES[side]} against {name}"].append(score)
    means = {f"score/{name}": sum(scores) / len(scores) for name, scores in groups.items()}
    return means | {f"games/{name}": len(scores) for name, scores in groups.items()}
