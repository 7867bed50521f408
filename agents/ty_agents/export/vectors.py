"""Exporting an agent: its ONNX file, and beside it inputs from real games with the outputs that they give."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ty_agents.agent import close
from ty_agents.bots import Bot
from ty_agents.bots.files import MASKED, open_model
from ty_agents.loading import load
from ty_env import Game, View
from ty_env.content import EIGHT, load_battle
from ty_env.files import Format, refuse_to_replace, write_atomically

FORMAT = Format("ty-env test vectors")
TOLERANCE, SHARE_OF_LOGIT = 1e-4, 2e-6
"""Single precision rounds a logit of some hundreds by more than 1e-4, so the tolerance grows with it."""
CASES_PER_SCENARIO = 2
TURNS_PLAYED = 3
_TYPES = {"tensor(float)": "f4", "tensor(int8)": "i1", "tensor(int64)": "i8", "tensor(bool)": "?"}


def export(agent: str | os.PathLike[str], out: str | os.PathLike[str], overwrite: bool = False) -> list[Path]:
    """Write a trained agent as one ONNX file, with its test vectors beside it.

    Args:
        agent: `champion`, a run folder or an `.onnx` file.
        out: The `.onnx` file to write. The vectors go in the same name with `.vectors.json`.
        overwrite: Replace either file if it exists and differs.

    Returns:
        The two files.

    Raises:
        ValueError: The agent is not one trained network, its outputs are not finite, or a file exists.
    """
    target = Path(out)
    if target.suffix.lower() != ".onnx":
        raise ValueError(f"{out}: the name must end in .onnx")
    bot = load(agent)
    if not isinstance(bot, Bot):
        close(bot)
        raise ValueError(
            f"{agent} is not one trained network; export champion, a run folder or an .onnx file, "
            "or first clone it with a recipe's `teacher`"
        )
    cases = list(_game_cases(bot)) or list(_made_up_cases(bot))
    vectors = {**FORMAT.heading(), "bot": bot.version, "tolerance": _tolerance(cases), "cases": cases}
    text = json.dumps(vectors, separators=(",", ":"), allow_nan=False) + "\n"
    files = {target: bot.model, target.with_suffix(".vectors.json"): text.encode()}
    changed = [file for file, data in files.items() if not (file.is_file() and file.read_bytes() == data)]
    if not overwrite:
        refuse_to_replace(*changed)
    for file in changed:
        write_atomically(file, files[file])
    return list(files)


def _tolerance(cases: list[dict[str, Any]]) -> float:
    logits = np.concatenate([case["outputs"]["logits"]["data"] for case in cases])
    return round(TOLERANCE + SHARE_OF_LOGIT * float(np.abs(logits[logits > MASKED]).max(initial=0)), 5)


def _game_cases(bot: Bot) -> Iterator[dict[str, Any]]:
    """From each of the eight scenarios that fits, the sides and kinds of decision least covered so far."""
    covered: Counter[str | None] = Counter()
    for scenario in EIGHT:
        battle = load_battle(scenario)
        try:
            bot.check_battle(battle)
        except ValueError:
            continue
        game, latest = Game(battle, 0), {}
        bot.reset(bot.sides[0], 0)
        while game.to_act is not None and game.turn <= TURNS_PLAYED:
            view = game.view(game.to_act)
            latest[view.side, view.decision] = view
            game.apply(bot.act(view))
        for _ in range(min(CASES_PER_SCENARIO, len(latest))):
            side, decision = min(latest, key=lambda kind: (covered[kind[0]], covered[kind[1]]))
            covered.update([side, decision])
            view = latest.pop((side, decision))
            yield _case(bot, bot.inputs(view), view.legal_actions(), view)


def _made_up_cases(bot: Bot) -> Iterator[dict[str, Any]]:
    """Random inputs, for a network whose fixed sizes fit none of the eight scenarios."""
    random = np.random.default_rng(0)
    for _ in range(CASES_PER_SCENARIO):
        inputs = {
            each.name: random.integers(
                2, size=[2 if isinstance(size, str) else size for size in each.shape]
            ).astype(_TYPES[each.type])
            for each in open_model(bot.model)[0].get_inputs()
        }
        if "unit_mask" in inputs:
            inputs["unit_mask"][:] = True
        if bot.metadata.kind == "module":
            inputs["action_mask"][:] = True
        yield _case(bot, inputs, np.flatnonzero(inputs["action_mask"]))


def _tensor(array: Any) -> dict[str, Any]:
    """Each number has the fewest digits that give back the same 32 bits."""
    data = [float(str(number)) if number % 1 else int(number) for number in np.ravel(array)]
    return {"type": str(array.dtype), "shape": list(array.shape), "data": data}


def _case(bot: Bot, inputs: dict[str, Any], legal: Any, view: View | None = None) -> dict[str, Any]:
    return {
        **{key: view and getattr(view, key) for key in ("scenario", "side", "decision")},
        "legal_actions": legal.tolist(),
        "inputs": {name: _tensor(array) for name, array in inputs.items()},
        "outputs": {name: _tensor(array) for name, array in bot.outputs(inputs).items()},
    }
