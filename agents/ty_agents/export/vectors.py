"""Exporting an agent: its ONNX file, and beside it inputs from real games with the outputs that they give."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ty_agents.agent import close
from ty_agents.bots import Bot
from ty_agents.loading import load
from ty_env import Game, View
from ty_env.content import EIGHT
from ty_env.content.formats import Format
from ty_env.files import write_atomically

FORMAT = Format("ty-env test vectors")
TOLERANCE = 1e-4
MOST_CASES = 16


def export(agent: str | os.PathLike[str], out: str | os.PathLike[str], overwrite: bool = False) -> list[Path]:
    """Returns the two files written."""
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
    if target.exists() and not overwrite and (not target.is_file() or target.read_bytes() != bot.model):
        raise ValueError(f"{out} already exists; choose another name, or pass --overwrite")
    cases = [_case(bot, view) for view in _varied_views(bot)]
    vectors = {**FORMAT.heading(), "bot": bot.version, "tolerance": TOLERANCE}
    beside = target.with_suffix(".vectors.json")
    write_atomically(target, bot.model)
    write_atomically(beside, json.dumps(vectors | {"cases": cases}, separators=(",", ":")) + "\n")
    return [target, beside]


def _fits(bot: Bot, view: View) -> bool:
    try:
        bot.inputs(view)
    except ValueError:
        return False
    return True


def _varied_views(bot: Bot) -> Iterator[View]:
    """The first of each kind of decision for each side, in the bot's own games."""
    seen: set[tuple[str | None, str | None]] = set()
    for scenario in (EIGHT[3], *EIGHT):
        game = Game(scenario, 0)
        if not _fits(bot, game.view("us")):
            continue
        while game.to_act is not None:
            view = game.view(game.to_act)
            if (view.side, view.decision) not in seen:
                seen.add((view.side, view.decision))
                yield view
            if len(seen) == MOST_CASES:
                return
            game.apply(bot.act(view))


def _tensor(array: Any) -> dict[str, Any]:
    """Each number has the fewest digits that give back the same 32 bits."""
    data = [float(str(number)) if number % 1 else int(number) for number in np.ravel(array)]
    return {"type": str(array.dtype), "shape": list(array.shape), "data": data}


def _case(bot: Bot, view: View) -> dict[str, Any]:
    inputs = bot.inputs(view)
    return {
        "scenario": view.scenario,
        "side": view.side,
        "decision": view.decision,
        "legal_actions": view.legal_actions().tolist(),
        "inputs": {name: _tensor(array) for name, array in inputs.items()},
        "outputs": {name: _tensor(array) for name, array in bot.outputs(inputs).items()},
    }
