"""A recipe's stages, one after another: collect, update, checkpoint, and hold a trial at each stage's end."""

import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ty_agents.arena.scores import interval
from ty_agents.bots.files import POLICY
from ty_agents.learn.checkpoints import State, write_checkpoint
from ty_agents.learn.folder import CHECKPOINT, LATEST
from ty_agents.learn.league import GENERATIONS, PAST
from ty_agents.learn.learner import Learner
from ty_agents.learn.matches import Frozen, Outcome
from ty_agents.learn.network import Network, Weights
from ty_agents.learn.recipe import SELF, Recipe, Stage, faded
from ty_agents.learn.rollouts import Order, Rollout
from ty_agents.learn.shipping import as_model
from ty_agents.learn.trials import trial
from ty_agents.learn.watching import Watcher
from ty_agents.learn.workers import Workers
from ty_env.files import write_atomically
from ty_env.terms import SIDES

ROLLOUTS, UPDATES, TRIALS = range(3)
"""Keep the streams of chance that come from one seed apart."""


class Trainer:
    def __init__(
        self, recipe: Recipe, folder: Path, state: State, cast: dict[str, Frozen], watcher: Watcher
    ) -> None:
        """`cast` holds the recipe's opponents that are networks."""
        self.recipe, self.folder, self.state, self.counters = recipe, folder, state, state.counters
        self._cast, self._watcher, self._device = cast, watcher, torch.device(recipe.device)
        self.network = Network(state.architecture).load(state.weights)
        random = np.random.default_rng([recipe.seed, UPDATES, self.counters.updates])
        self._learner = Learner(self.network, self._device, random)
        self._learner.restore(state.moments)

    def run(self, workers: Workers, stopping: Callable[[], bool]) -> bool:
        """Whether it got to the end."""
        counters, stages = self.counters, self.recipe.stages
        if self.recipe.start_from is not None and not counters.trials:
            self._hold_trial("start")
        if counters.stage == len(stages) and self._progress(len(stages) - 1) < 1:
            counters.stage -= 1
        self.save()
        while counters.stage < len(stages):
            stage = stages[counters.stage]
            self._train(stage, workers, stopping)
            self.save()
            if stopping():
                return False
            self._hold_trial(stage.kind)
            counters.stage, self.state.anchor = counters.stage + 1, self.network.weights()
            self.save()
        return True

    def _progress(self, place: int) -> float:
        """A stage gets its share of what the stages before it left of the budget."""
        recipe, counters = self.recipe, self.counters
        budget = recipe.steps or 60 * (recipe.minutes or 0)
        spent = counters.steps if recipe.steps else counters.seconds
        shares = [stage.share for stage in recipe.stages[place:]]
        allowed = (budget - sum(spent[:place])) * shares[0] / sum(shares)
        return spent[place] / allowed if allowed > 0 else 1.0

    def _train(self, stage: Stage, workers: Workers, stopping: Callable[[], bool]) -> None:
        state, counters, place = self.state, self.counters, self.counters.stage
        anchor = Network(state.architecture).load(state.anchor).to(self._device) if state.anchor else None
        saved, begun = time.monotonic(), False
        while (progress := self._progress(place)) < 1 and not stopping():
            wall, cpu = time.monotonic(), time.process_time()
            if not begun:
                workers.begin(self._order(stage, progress))
            rollouts = workers.finish()
            if begun := self.recipe.rollouts.overlap:
                workers.begin(self._order(stage, progress))
            figures = self._learner.update(rollouts, stage, progress, anchor)
            counters.cpu_seconds += time.process_time() - cpu
            self._note(stage, rollouts, figures, time.monotonic() - wall)
            if stage.kind == "league" and int(self._progress(place) * GENERATIONS) > int(
                progress * GENERATIONS
            ):
                state.league.freeze(self.network.weights(), stage.past_selves)
            if time.monotonic() - saved >= self.recipe.checkpoint_seconds:
                self.save()
                saved = time.monotonic()
        if begun:
            workers.finish()

    def _order(self, stage: Stage, progress: float) -> Order:
        league, weights = self.state.league, self.network.weights()
        if stage.kind == "league" and not league.past:
            league.freeze(weights, stage.past_selves)
        past = {name: Frozen(self.state.architecture, each) for name, each in league.past.items()}
        order = Order(weights, league.pairings(self.recipe, stage), self._cast | past, stage.credit)
        if stage.kind != "clone":
            return order
        return order._replace(teacher=stage.teacher, teacher_plays=faded(stage.teacher_plays, progress))

    def _note(self, stage: Stage, rollouts: list[Rollout], figures: dict[str, float], seconds: float) -> None:
        counters = self.counters
        outcomes = [outcome for rollout in rollouts for outcome in rollout.outcomes]
        steps = sum(rollout.samples.positions.size for rollout in rollouts)
        counters.steps[counters.stage] += steps
        counters.seconds[counters.stage] += seconds
        counters.updates, counters.games = counters.updates + 1, counters.games + len(outcomes)
        self.state.league.note(outcomes)
        row = {"stage": counters.stage, "steps": sum(counters.steps), "minutes": sum(counters.seconds) / 60}
        row |= {"decisions_per_second": steps / seconds, **figures, **_scores(outcomes)}
        counters.history.append({name: round(figure, 6) for name, figure in row.items()})
        self._watcher.update(stage.kind, min(self._progress(counters.stage), 1), counters)

    def _hold_trial(self, label: str) -> None:
        """The network is promoted unless it scores less than the one promoted before."""
        counters, weights = self.counters, self.network.weights()
        self._watcher.say(f"Trial after {label}")
        seed = [self.recipe.seed, TRIALS, len(counters.trials)]
        scores = [outcome.score for outcome in trial(self.network, self.recipe, self._cast, seed)]
        score = sum(scores) / len(scores) if scores else None
        promoted = score is None or all(score >= (row["score"] or 0) for row in counters.trials)
        name = f"stages/{len(counters.trials) + 1}-{label}.onnx"
        counters.trials.append(
            {"stage": label, "steps": sum(counters.steps), "minutes": round(sum(counters.seconds) / 60, 2)}
            | {"games": len(scores), "score": score, "interval": list(interval(scores))}
            | {"promoted": promoted, "file": name}
        )
        if promoted:
            self.state.best = weights
        write_atomically(self.folder / name, self._model(weights))

    def summary(self) -> dict[str, Any]:
        """It goes into the bots' metadata, so it names no path."""
        recipe, counters = self.recipe, self.counters
        return {
            "scenarios": [Path(name).name for name in recipe.scenarios],
            "side": recipe.side,
            "seed": recipe.seed,
            "steps": sum(counters.steps),
            "games": counters.games,
            "minutes": round(sum(counters.seconds) / 60, 2),
            "cpu_minutes": round(counters.cpu_seconds / 60, 2),
            "stages": counters.trials,
        }

    def _model(self, weights: Weights) -> bytes:
        recipe = self.recipe
        return as_model(self.state.architecture, weights, recipe.temperature, recipe.delegate, self.summary())

    def save(self) -> None:
        state = self.state
        state.weights, state.moments = self.network.weights(), self._learner.moments()
        write_checkpoint(self.folder / CHECKPOINT, state)
        write_atomically(self.folder / LATEST, self._model(state.weights))
        write_atomically(self.folder / POLICY, self._model(state.best or state.weights))


def _scores(outcomes: list[Outcome]) -> dict[str, float]:
    groups = defaultdict(list)
    for _, side, opponent, score in outcomes:
        if opponent != SELF:
            name = "past selves" if opponent.startswith(PAST) else Path(opponent).name
            groups[f"{SIDES[side]} against {name}"].append(score)
    means = {f"score/{name}": sum(scores) / len(scores) for name, scores in groups.items()}
    return means | {f"games/{name}": len(scores) for name, scores in groups.items()}
