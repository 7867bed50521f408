"""The games of a vector environment: a batch in which a learner plays one side of each game."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from ty_env import observations
from ty_env.engine.entries import reseed_seat
from ty_env.engine.loop.batch import start_slot
from ty_env.engine.records.codes import NONE
from ty_env.envs.batch import Batch
from ty_env.envs.opponents import Player, draw_opponent, opponents_seed
from ty_env.envs.runner import GameRunner
from ty_env.envs.step import Step
from ty_env.layout import PASS
from ty_env.notation.words import ENDINGS
from ty_env.observations import Observation, per_thread
from ty_env.rewards import SHARE_FEATURES, share_potential
from ty_env.scripts import compiled_player
from ty_env.terms import SIDES


class LearnerGames:
    """Starts each game as `SingleSideEnv` would, from a generator of its own, and steps all of them at once.

    Args:
        runner: It holds the checked settings, and plays no game itself.
        count: How many games.
        allowed_sides: For each game, the sides that the learner may be given.
        threads: As for `Batch`.
    """

    def __init__(
        self, runner: GameRunner, count: int, allowed_sides: Sequence[tuple[int, ...]], threads: int
    ) -> None:
        layout = runner.layout
        if runner.shaping and not set(SHARE_FEATURES) <= set(layout.features["globals"]):
            raise ValueError(f"shaping needs a layout with the features {', '.join(SHARE_FEATURES)}")
        planes = runner._form == "planes"
        self.batch = Batch(runner.battles, count, layout=layout.to_dict(), threads=threads, planes=planes)
        # Each game has its own entry among the batch's battles, since `reset` may bring in any battle.
        self.batch._use_battles([runner.battles[0]] * count)
        self.batch._action_rows = runner._action_features
        self._runner, self.allowed_sides = runner, allowed_sides
        self.opponents: list[Player] = []
        self.sides = np.array([sides[0] for sides in allowed_sides])
        """The learner's side in each game."""
        self._generators: dict[int, np.random.Generator] = {}
        self._worth = np.zeros(count)
        """As `GameRunner.worth`: rewards are its changes."""
        self._over = np.zeros(count, np.bool_)

    def reset(
        self, generators: Mapping[int, np.random.Generator | None], options: Mapping[str, Any] | None
    ) -> Observation:
        """Start those games. With None, a game's generator goes on."""
        batch = self.batch
        with batch._caller:
            if len(generators) < len(batch):
                batch._check_begun()
            for game, generator in generators.items():
                self._generators[game] = generator or self._generators.get(game) or np.random.default_rng()
                self._start(game, options)
            batch._begun = True
            return self._observe(batch._observe(*batch._play(np.full(len(batch), NONE), restart=False)))

    def step(
        self, actions: ArrayLike, mode: AutoresetMode
    ) -> tuple[Observation, NDArray[np.float64], dict[int, dict[str, Any]]]:
        """The observations, the learner's rewards, and the info of each game that ended."""
        batch = self.batch
        with batch._caller:
            restarted = np.flatnonzero(self._over).tolist()
            if restarted and mode == AutoresetMode.DISABLED:
                raise RuntimeError(f'game {restarted[0]} is over; call reset(options={{"reset_mask": ...}})')
            ids = batch._checked(actions, self._runner._forfeits)
            for game in restarted:
                self._start(game, None)
                ids[game] = NONE
            results, done, counts = batch._play(ids, restart=False)
            before, worth = self._worth.copy(), results[np.arange(len(batch)), self.sides].astype(float)
            endings = {game: self._ending(game) for game in np.flatnonzero(done).tolist()}
            self._over = done.copy()
            if mode == AutoresetMode.SAME_STEP:
                for game, ending in endings.items():
                    endings[game] = {"final_obs": self._final_observation(game), "final_info": ending}
                    self._start(game, None)
                    counts[game + 1] = batch._slots.items[game].game.legal_count
            step = batch._observe(results, done, counts)
            if self._runner.shaping:
                potential = share_potential(step.globals, self._runner.layout.features["globals"])
                worth = np.where(done, worth, self._runner.shaping * potential)
                worth[restarted] = 0
                self._worth = np.where(done, 0, worth)
            return self._observe(step), worth - before, endings

    def masks(self) -> NDArray[np.int8]:
        """A finished game's mask allows passing, so that every row can be sampled from."""
        self.batch._check_begun()
        masks = np.zeros((len(self.batch), self._runner.layout.actions), np.int8)
        masks[np.repeat(np.arange(len(masks)), self._counts), self._action_ids] = 1
        masks[self._over, PASS] = 1
        return masks

    def _start(self, game: int, options: Mapping[str, Any] | None) -> None:
        """A game that ends before the learner has a decision is passed over."""
        batch, random = self.batch, self._generators[game]
        slot = batch._slots.items[game]
        for _ in range(100):
            battle, (dice, *delegate_seeds) = self._runner.draw(random, options)
            opponent, side, seed = draw_opponent(random, self.opponents, self.allowed_sides[game])
            player = compiled_player(opponent)
            batch._scripts.keep_network(player, batch._slots)
            own, other = slot.seats[side], slot.seats[1 - side]
            own.script, other.script = self._runner._delegates[side].seat.script, player.seat.script
            reseed_seat(own, delegate_seeds[side])
            reseed_seat(other, opponents_seed(opponent, seed))
            batch._battles[game], batch._addresses.items[game] = battle, battle.addresses
            slot.scenario, slot.viewer = game, side
            self.sides[game], self._worth[game], self._over[game] = side, 0, False
            if start_slot(battle.addresses, slot, dice, per_thread.scratch):
                return
        batch._begun = False
        raise ValueError(f"{SIDES[side]} never has a decision to make in {battle.id}")

    def _ending(self, game: int) -> dict[str, Any]:
        slot = self.batch._slots.items[game]
        return {"is_success": slot.game.flow.winner == slot.viewer, "ending": ENDINGS[slot.game.flow.ending]}

    def _final_observation(self, game: int) -> Observation:
        view, runner = self.batch._view(game), self._runner
        form = runner.layout, runner._threat_maps, runner._form, runner._action_features
        return observations.observation(view.battle.board, view._record, view._side, *form)

    def _observe(self, step: Step) -> Observation:
        """Also keeps what `masks` needs."""
        runner, games = self._runner, len(self.batch)
        self._action_ids, self._counts = step.action_ids, np.diff(step.offsets)
        parts = {"globals": step.globals, "units": step.units}
        if step.planes is not None:
            parts["planes"] = step.planes
        if runner._action_features:
            shape = games, runner.layout.max_legal, step.action_rows.shape[1]
            parts["actions"] = np.zeros(shape, np.float32)
            parts["actions"][np.arange(shape[1]) < self._counts[:, None]] = step.action_rows
        if runner._form == "flat":
            return np.concatenate([part.reshape(games, -1) for part in parts.values()], axis=1)
        return parts
