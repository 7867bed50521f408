"""What a game of First Blood by platoon orders costs a language model: `python benchmarks/prompt_sizes.py`.

The text player's scripted stand-in takes the model's place, and plays `doctrine` ten times from each side.
"""

import os
import runpy
import shlex
import sys
import tempfile
from pathlib import Path

import ty_agents
import ty_env
from ty_env.terms import SIDES

EXAMPLE = Path(__file__).parents[1] / "examples" / "text_player.py"
SCENARIO, SEEDS = "first_blood", range(2000, 2010)
stand_in = runpy.run_path(str(EXAMPLE))["stand_in"]


def ask(prompt):
    """The model. It runs in the text player's process, and logs each call's characters."""
    answer = stand_in(prompt)
    with Path(os.environ["PROMPT_LOG"]).open("a", encoding="utf-8") as log:
        print(len(prompt + answer), file=log)
    return answer


def calls_in_game(agent, side, seed, log):
    log.write_text("")
    game, enemy = ty_env.Game(SCENARIO, seed), ty_agents.load("doctrine", seed)
    agent.reset(side, seed)
    while game.to_act:
        game.apply((agent if game.to_act == side else enemy).act(game.view(game.to_act)))
    return [int(line) for line in log.read_text().splitlines()]


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PROMPT_LOG"] = str(log := Path(folder, "calls"))
        command = [sys.executable, str(EXAMPLE), "--function", f"{__file__}:ask"]
        agent = ty_agents.load(f"cmd:{shlex.join(command)}")
        games = [calls_in_game(agent, side, seed, log) for side in SIDES for seed in SEEDS]
        agent.close()
    print(f"Most calls in a game: {max(map(len, games))}")
    print(f"Longest briefing: {max(len(ty_env.briefing(SCENARIO, side)) for side in SIDES):,} characters")
    print(f"Longest call: {max(map(max, games)):,}\nLongest game: {max(map(sum, games)):,}")


if __name__ == "__main__":
    main()
