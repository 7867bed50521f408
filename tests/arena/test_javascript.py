import shlex
import subprocess
from pathlib import Path

import pytest

import ty_env
from ty_agents import load
from ty_agents.export import export

FOLDER = Path(__file__).parents[2] / "agents/javascript"
pytestmark = pytest.mark.skipif(
    not (FOLDER / "node_modules").is_dir(), reason="needs Node 20 and `npm ci --prefix agents/javascript`"
)


def test_the_javascript_bot_picks_the_python_bot_s_actions_over_20_games(tmp_path):
    export("champion", file := tmp_path / "bot.onnx")
    python, node = load(file), load("cmd:" + shlex.join(["node", str(FOLDER / "bot.js"), str(file)]))
    assert node.version == python.version
    opponent, decisions = load("doctrine"), 0
    for seed, scenario in enumerate([1] * 16 + [4, 4, 5, 5]):
        game, side = ty_env.Game(scenario, seed), ("us", "soviet")[seed % 2]
        for agent in (python, node):
            agent.reset(side, seed)
        while game.to_act:
            view = game.view(game.to_act)
            action = (python if view.side == side else opponent).act(view)
            if view.side == side:
                assert node.act(view) == action, (scenario, seed, view.describe(action))
                decisions += 1
            game.apply(action)
    node.close()
    assert decisions > 500


@pytest.mark.parametrize(("content", "words"), [(b"", "not a ty-env bot"), (b"hello", "not an ONNX model")])
def test_a_file_that_is_no_bot_is_refused(content, words, tmp_path):
    (file := tmp_path / "bot.onnx").write_bytes(content)
    done = subprocess.run(["node", FOLDER / "bot.js", file], input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
