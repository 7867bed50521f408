"""Playing in a user's wrapped environment without disturbing the training that goes on in it."""

import contextlib
import copy
from collections.abc import Iterator
from typing import Any

from stable_baselines3.common.vec_env import DummyVecEnv, VecEnv, VecNormalize


def vectorised(env: Any) -> VecEnv:
    return env if isinstance(env, VecEnv) else DummyVecEnv([lambda: env])


def is_ours(env: VecEnv) -> bool:
    """Whether it is one of ty-env's environments under any wrappers, and still open."""
    return not getattr(env.unwrapped, "closed", False) and env.has_attr("layout") and env.has_attr("delegate")


def layers(env: Any) -> list[Any]:
    """The environment and all that it wraps in this process, outermost first."""
    state = getattr(env, "__dict__", {})
    inner = state["envs"] if "envs" in state else [state[name] for name in ("venv", "env") if name in state]
    return [env, *(layer for each in inner for layer in layers(each))]


@contextlib.contextmanager
def borrowed(env: VecEnv) -> Iterator[None]:
    """Meanwhile each layer works on a copy of its state, writes no episode log and updates no `VecNormalize`.

    The layers themselves are not copied, since a user's functions may refer to them. Of environments in other
    processes, only the games are put back.
    """
    found = layers(env)
    memo: dict[int, Any] = {id(layer): layer for layer in found}
    memo |= {id(vars(layer).get("results_writer")): None for layer in found}
    with contextlib.ExitStack() as stack:
        for layer in found:
            state = vars(layer)
            if "remotes" in state:
                stack.enter_context(_games_kept(layer))
                continue
            stack.callback(setattr, layer, "__dict__", state)
            layer.__dict__ = {name: _copy_of(value, memo) for name, value in state.items()}
            if isinstance(layer, VecNormalize):
                layer.training = False
        yield


def _copy_of(value: Any, memo: dict[int, Any]) -> Any:
    """What cannot be copied, such as a lock or an open file, is shared."""
    trial = dict(memo)
    # deepcopy keeps objects alive under the memo's own id, so no other object may take that id over.
    trial[id(trial)] = [trial]
    try:
        copied = copy.deepcopy(value, trial)
    except Exception:
        return value
    memo.update(trial)
    return copied


@contextlib.contextmanager
def _games_kept(env: VecEnv) -> Iterator[None]:
    kept = env.get_attr("snapshot") if env.has_attr("snapshot") else []
    try:
        yield
    finally:
        for place, snapshot in enumerate(kept):
            env.env_method("set_wrapper_attr", "snapshot", snapshot, indices=place)
