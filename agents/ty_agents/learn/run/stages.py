"""A recipe's stages, one after another: collect, update, checkpoint, and hold a trial at each stage's end.

The two learners of a pair go in lock-step. They collect at the same time, each against the other's latest
weights, and then update at the same time, so a pair uses two cores and still repeats from its seed.
"""

import contextlib
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ty_agents.learn.collect.league import GENERATIONS, OTHER_SIDE
from ty_agents.learn.collect.matches import NotFinite
from ty_agents.learn.collect.rollouts import Rollout
from ty_agents.learn.collect.workers import Workers
from ty_agents.learn.recipe import Recipe
from ty_agents.learn.run.metrics import FEWEST_GAMES, LEARNER
from ty_agents.learn.run.pair import save_pair
from ty_agents.learn.run.progress import ProgressLogger
from ty_agents.learn.run.trainer import START, Trainer
from ty_agents.runs import REPORT
from ty_agents.signals import Interrupts


class StageRunner:
    def __init__(
        self,
        recipe: Recipe,
        folder: Path,
        trainers: Sequence[Trainer],
        workers: Sequence[Workers],
        logger: ProgressLogger,
        interrupts: Interrupts,
    ) -> None:
        self._recipe, self._folder, self._trainers, self._workers = recipe, folder, trainers, workers
        self._counters = [trainer.counters for trainer in trainers]
        self._budget = recipe.steps or 60 * (recipe.minutes or 0)
        self._logger, self._interrupts, self._half_changed = logger, interrupts, False
        self._second_thread = ThreadPoolExecutor(1)

    def run(self) -> None:
        """Train to the end of the budget. Whatever stops it sooner, the finished updates are saved."""
        try:
            self._run_stages()
        except BaseException as error:
            if isinstance(error, NotFinite) and error.player in (None, OTHER_SIDE, LEARNER):
                steps = sum(sum(counters.steps) for counters in self._counters)
                raise ValueError(
                    f"training diverged in stage {self._place() + 1}, after {steps:,} decisions: {error}. "
                    f"{self._folder} keeps the weights of its last checkpoint; begin a new run, with "
                    "`start_from` this one and a lower learning_rate"
                ) from error
            if not self._half_changed:
                self._save()
            raise
        finally:
            self._second_thread.shutdown(wait=False)

    def _run_stages(self) -> None:
        stages = self._recipe.stages
        if self._progress(place := min(self._place(), len(stages) - 1)) < 1:
            for trainer in self._trainers:
                trainer.counters.stage = place
            # A finished run that gets a larger budget is unfinished again.
            for folder in {self._folder, *(trainer.folder for trainer in self._trainers)}:
                (folder / REPORT).unlink(missing_ok=True)
        self._save()
        self._hold_trials(
            START, [each for each in self._trainers if each.state.start and not each.counters.trials]
        )
        while (place := self._place()) < len(stages):
            self._train(place)
            if stages[place].kind == "exploit":
                with self._changing_state():
                    self._trainers[0].end_exploit_stage()
            self._save()
            self._hold_trials(
                stages[place].kind, [each for each in self._trainers if each.counters.stage == place]
            )

    def _place(self) -> int:
        """The stage under way. A kill between a pair's two checkpoints can leave one side a trial ahead."""
        return min(counters.stage for counters in self._counters)

    def _spent(self, steps: Sequence[float], seconds: Sequence[float]) -> float:
        """Of the budget, from each learner's share. A pair's decisions add up, and its time is shared."""
        return sum(steps) if self._recipe.steps else max(seconds)

    def _spent_in(self, stages: slice) -> float:
        steps = [sum(counters.steps[stages]) for counters in self._counters]
        return self._spent(steps, [sum(counters.seconds[stages]) for counters in self._counters])

    def _progress(self, place: int) -> float:
        """A stage gets its share of what the stages before it left of the budget."""
        shares = [stage.share for stage in self._recipe.stages[place:]]
        allowed = (self._budget - self._spent_in(slice(place))) * shares[0] / sum(shares)
        return self._spent_in(slice(place, place + 1)) / allowed if allowed > 0 else 1.0

    @contextlib.contextmanager
    def _changing_state(self) -> Iterator[None]:
        """A first Ctrl-C waits for the end of this block. If anything else ends it, nothing more is saved."""
        with self._interrupts.deferred():
            self._half_changed = True
            yield
            self._half_changed = False

    def _train(self, place: int) -> None:
        stage, saved, begun = self._recipe.stages[place], time.monotonic(), False
        for trainer in self._trainers:
            trainer.begin_stage()
        self._evaluate_if_due()
        while (progress := self._progress(place)) < 1:
            wall, cpu = time.monotonic(), time.process_time()
            if not begun:
                self._begin_collecting(progress)
            rollouts = [workers.finish() for workers in self._workers]
            if begun := self._recipe.rollouts.overlap:
                self._begin_collecting(progress)
            with self._changing_state():
                figures = self._update(rollouts, progress)
                wall, cpu = time.monotonic() - wall, time.process_time() - cpu
                for trainer, own, found in zip(self._trainers, rollouts, figures, strict=True):
                    trainer.counters.cpu_seconds += cpu / len(self._trainers)
                    trainer.note(own, found, wall)
                self._logger.update(stage.kind, min(self._progress(place), 1))
                generation = int(self._progress(place) * GENERATIONS)
                if stage.kind == "league" and generation > int(progress * GENERATIONS):
                    for trainer in self._trainers:
                        trainer.freeze_rival()
            self._evaluate_if_due()
            if time.monotonic() - saved >= self._recipe.checkpoint_seconds:
                self._save()
                saved = time.monotonic()
        for workers in self._workers if begun else ():
            workers.finish()

    def _begin_collecting(self, progress: float) -> None:
        for trainer, workers in zip(self._trainers, self._workers, strict=True):
            workers.begin(trainer.request(progress))

    def _update(self, rollouts: list[list[Rollout]], progress: float) -> list[dict[str, float]]:
        others = zip(self._trainers[1:], rollouts[1:], strict=True)
        jobs = [self._second_thread.submit(trainer.update, own, progress) for trainer, own in others]
        return [self._trainers[0].update(rollouts[0], progress), *(job.result() for job in jobs)]

    def _is_evaluation_due(self) -> bool:
        """At the start, and each time that another of `metrics.points` even parts of the budget is spent."""
        if not all(counters.evaluations for counters in self._counters):
            return True
        settings, rows = self._recipe.metrics, [counters.evaluations[-1] for counters in self._counters]
        before = self._spent([row["steps"] for row in rows], [60 * row["minutes"] for row in rows])
        spent = self._spent_in(slice(None))
        trained = sum(counters.games for counters in self._counters) - sum(row["games"] for row in rows)
        if settings.games is None and trained < 2 * FEWEST_GAMES and spent < self._budget:
            # In a very short run, the curve's games would cost more than the training.
            return False
        return settings.points * spent // self._budget > settings.points * before // self._budget

    def _evaluate_if_due(self) -> None:
        if not self._is_evaluation_due():
            return
        rows = [trainer.evaluation() for trainer in self._trainers]
        with self._changing_state():
            for counters, row in zip(self._counters, rows, strict=True):
                counters.evaluations.append(row)
            self._logger.log_evaluations()

    def _hold_trials(self, label: str, trainers: Sequence[Trainer]) -> None:
        for trainer in trainers:
            self._logger.say(f"Trial after {label}")
            played = trainer.play_trial(label)
            with self._changing_state():
                trainer.record_trial(*played)
            self._save()

    def _save(self) -> None:
        with self._interrupts.deferred():
            for trainer in self._trainers:
                trainer.save()
            if self._recipe.sides is not None:
                save_pair(self._folder, self._trainers)
