"""Plays a MaskablePPO model in its own env, and compares its export with it decision by decision."""

from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.vec_env import VecEnv, unwrap_vec_normalize

from ty_agents.bots import Bot
from ty_agents.learn.positions import Ints
from ty_agents.learn.sb3.borrowed_env import borrowed
from ty_agents.learn.vec_env import BatchVecEnv
from ty_env import Game, View
from ty_env.scripts import Delegate

FEWEST_DECISIONS, MOST_DECISIONS = 400, 2000
"""Between these, play stops once a game has ended."""
GAMES_COMPARED = 4
"""In each step. A larger env's games take turns."""
TOLERANCE = 5e-4
_WRAPPER_FIX = (
    "a bot plays the game as it is, so train without that wrapper, or if the model does not need it to play, "
    "call model.set_env with an env that lacks it"
)
OBSERVATIONS = f"a wrapper other than one VecNormalize changes the observations; {_WRAPPER_FIX}"
MASKS = f"a wrapper changes the action masks; {_WRAPPER_FIX}"
ACTIONS = f"a wrapper changes, repeats or adds actions; {_WRAPPER_FIX}"
DELEGATED = (
    "the bot leaves to doctrine a decision that the model makes itself; "
    "pass the env that it trained in, with the same `delegate` and, under packs, a layout with every feature"
)
POLICY = (
    "they get the same observation and give different outputs, so the policy probably overrides one of SB3's "
    "methods, keeps state or adds noise; make such changes in the features extractor or the action_net"
)


def check_export(bot: Bot, model: Any, env: VecEnv, form: dict[str, Any], normaliser: Any) -> None:
    """Raises ValueError, with the likely cause, at the first decision where the bot and the model differ.

    Args:
        bot: The export.
        model: The model that it was made from.
        env: Where to play. Its games and statistics are left as they were.
        form: The arguments of `View.observation` that give the model's observations.
        normaliser: The `VecNormalize` that the export includes, if any.
    """
    training = model.policy.training
    model.policy.set_training_mode(False)
    try:
        # On a GPU, cuDNN's convolutions round more coarsely than the tolerance allows.
        with borrowed(env), torch.no_grad(), torch.backends.cudnn.flags(enabled=False):
            _Comparison(bot, model, env, form, normaliser).run()
    finally:
        model.policy.set_training_mode(training)


class _BatchGames:
    """The games of a `BatchVecEnv`, and the actions that reach them."""

    def __init__(self, env: BatchVecEnv) -> None:
        self._batch, step = env.batch, env.batch.step
        self._played: list[Ints] = []

        def noted(actions: Any) -> Any:
            self._played.append(np.array(actions))
            return step(actions)

        setattr(self._batch, "step", noted)  # noqa: B010

    def views(self, games: list[int]) -> dict[int, View]:
        self._played.clear()
        return {game: self._batch.view(game) for game in games}

    def got_only(self, game: int, action: int) -> bool:
        return [actions[game] for actions in self._played] == [action]


class _GymGames:
    """The same for Gymnasium environments, which may be in other processes."""

    def __init__(self, env: VecEnv, delegate: tuple[str, ...]) -> None:
        self._env, self._delegate = env, Delegate(delegate)
        self._before: dict[int, Game] = {}
        self._after: dict[int, Game] = {}

    def views(self, games: list[int]) -> dict[int, View]:
        known, self._after = self._after, {}
        self._before = {game: (known.get(game) or self._fetched(game)).clone() for game in games}
        return {game: before.view(before.to_act) for game, before in self._before.items()}

    def _fetched(self, game: int) -> Game:
        found: Game = self._env.get_attr("game", game)[0]
        return found

    def got_only(self, game: int, action: int) -> bool:
        """Whether the side's next decisions were this action and then delegated ones."""
        replay = self._before[game]
        after = self._after[game] = self._fetched(game)
        side = replay.to_act
        played = after.actions[len(replay.actions) :]
        if played[:1] != [action]:
            return False
        replay.apply(action)
        for later in played[1:]:
            if replay.to_act == side and not self._delegate.decides(replay.view(side)):
                return False
            replay.apply(later)
        return True


class _Comparison:
    def __init__(self, bot: Bot, model: Any, env: VecEnv, form: dict[str, Any], normaliser: Any) -> None:
        self._bot, self._model, self._env, self._form, self._normaliser = bot, model, env, form, normaliser
        base, self._compared = env.unwrapped, 0
        self._games = (
            _BatchGames(base) if isinstance(base, BatchVecEnv) else _GymGames(base, bot.metadata.delegate)
        )
        self._normalises = unwrap_vec_normalize(env) is not None

    def run(self) -> None:
        env, random, ended = self._env, np.random.default_rng(0), False
        seen = env.reset()
        while self._compared < (FEWEST_DECISIONS if ended else MOST_DECISIONS):
            masks = get_action_masks(env).reshape(env.num_envs, -1) != 0
            actions = np.where(masks, random.random(masks.shape), -1).argmax(axis=1)
            games = np.unique((self._compared + np.arange(GAMES_COMPARED)) % env.num_envs).tolist()
            views = self._games.views(games)
            for game, view in views.items():
                own = {part: seen[part][game] for part in seen} if isinstance(seen, dict) else seen[game]
                own = own if self._normalises else self._normalised(own)
                self._compare_inputs(view, own, masks[game])
                chances = self._compare_outputs(view, own, masks[game])
                actions[game] = random.choice(view.legal_actions(), p=chances)
                self._compared += 1
            seen, _, done, _ = env.step(actions.copy())
            for game, view in views.items():
                self._require(done[game] or self._games.got_only(game, actions[game]), view, ACTIONS)
            ended = ended or bool(done.any())

    def _normalised(self, observation: Any) -> Any:
        return observation if self._normaliser is None else self._normaliser.normalize_obs(observation)

    def _compare_inputs(self, view: View, seen: Any, mask: Any) -> None:
        self._require(np.array_equal(np.flatnonzero(mask), view.legal_actions()), view, MASKS)
        wanted = self._normalised(view.observation(**self._form))
        pairs = (
            [(seen[part], wanted[part]) for part in wanted] if isinstance(wanted, dict) else [(seen, wanted)]
        )
        self._require(all(np.allclose(*pair, rtol=1e-5, atol=1e-6) for pair in pairs), view, OBSERVATIONS)

    def _compare_outputs(self, view: View, seen: Any, mask: Any) -> Any:
        """Asks the policy in each way that SB3 does. Returns the bot's probabilities."""
        bot, policy, legal = self._bot, self._model.policy, view.legal_actions()
        logits, value = bot.logits_and_value(view)
        self._require(not bot.delegates(view), view, DELEGATED)
        ours = torch.as_tensor(logits).double().log_softmax(0).numpy()
        slack = TOLERANCE * (1 + np.abs(logits).max())
        tensors = policy.obs_to_tensor(seen)[0]
        ids = torch.as_tensor(legal, device=policy.device)
        theirs = policy.get_distribution(tensors, mask[None]).log_prob(ids[:, None]).cpu().numpy().ravel()
        self._require(np.allclose(ours, theirs, rtol=0, atol=slack), view, POLICY)
        trained, their_value, log_chance = policy(tensors, deterministic=True, action_masks=mask[None])
        played = self._model.predict(seen, deterministic=True, action_masks=mask)[0]
        best = legal[ours >= ours.max() - slack]
        self._require(trained.item() in best and played.item() in best, view, POLICY)
        self._require(abs(log_chance.item() - ours.max()) <= 2 * slack, view, POLICY)
        self._require(abs(their_value.item() - value) <= TOLERANCE * (1 + abs(value)), view, POLICY)
        return np.exp(ours)

    def _require(self, alike: bool, view: View, cause: str) -> None:
        if not alike:
            raise ValueError(
                "the export would not play like the model "
                f"({view.scenario}, turn {view.turn}, decision {view.decision}): {cause}"
            )
