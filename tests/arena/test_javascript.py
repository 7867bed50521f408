import json
import shlex
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

import ty_env
from tests.learn.test_packs import SCENARIO, offers_a_verb
from ty_agents import load
from ty_env.engine.loop.questions import is_pack_verb
from ty_env.networks import shipped_networks

CHAMPION = shipped_networks()["champion"]
FOLDER = Path(__file__).parents[2] / "agents/javascript"
pytestmark = pytest.mark.skipif(
    not (FOLDER / "node_modules").is_dir(), reason="needs Node 20 and `npm ci --prefix agents/javascript`"
)


def changed_champion(file, **changes):
    model = onnx.load(shipped_networks()["champion:1"])
    card = json.loads(next(entry.value for entry in model.metadata_props if entry.key == "ty_env"))
    onnx.helper.set_model_props(model, {"ty_env": json.dumps(card | changes)})
    onnx.save(model, file)
    return file


def in_node(file):
    return load("cmd:" + shlex.join(["node", str(FOLDER / "bot.js"), str(file)]))


def played_alike(file, scenarios):
    """The bot's views and actions, which must be the same in Python and in JavaScript."""
    python, node, opponent, played = load(file), in_node(file), load("doctrine"), []
    assert (node.version, tuple(node.sides)) == (python.version, python.sides)
    for seed, scenario in enumerate(scenarios):
        game, side = ty_env.Game(scenario, seed), python.sides[seed % len(python.sides)]
        for agent in (python, node, opponent):
            agent.reset(side, seed)
        while game.to_act:
            view = game.view(game.to_act)
            action = (python if view.side == side else opponent).act(view)
            if view.side == side:
                assert node.act(view) == action, (scenario, seed, view.describe(action))
                played.append((view, action))
            game.apply(action)
    node.close()
    assert node.delegated_decisions == python.delegated_decisions
    return played


def test_the_javascript_bot_picks_the_python_bot_s_actions_over_20_games():
    assert len(played_alike(CHAMPION, [1] * 16 + [4, 4, 5, 5])) > 500


def test_it_does_so_with_a_temperature_a_delegate_and_one_side(tmp_path):
    changes = {
        "temperature": 0.3,
        "draw": ["unit_order"],
        "delegate": ["facing"],
        "training": {"side": "soviet"},
    }
    assert len(played_alike(changed_champion(tmp_path / "bot.onnx", **changes), [1] * 4)) > 100


@pytest.mark.parametrize("name", ["champion:1", "champion"])
def test_it_does_so_under_rule_packs_whether_it_makes_their_choices_or_not(name):
    played = played_alike(shipped_networks()[name], [SCENARIO] * 8)
    assert any(view.decision == "special" for view, _ in played)
    offers = [action for view, action in played if view.decision != "special" and offers_a_verb(view)]
    assert {is_pack_verb(action) for action in offers} == {True, False}


def test_a_network_that_gives_nan_does_not_play(tmp_path):
    model = onnx.load(file := changed_champion(tmp_path / "bot.onnx"))
    bias = next(tensor for tensor in model.graph.initializer if tensor.name.endswith("readout.bias"))
    bias.CopyFrom(numpy_helper.from_array(np.full(bias.dims, np.nan, np.float32), bias.name))
    onnx.save(model, file)
    game = ty_env.Game(1, 0)
    with pytest.raises(ValueError, match="NaN"):
        in_node(file).act(game.view(game.to_act))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a ty-env bot"),
        (b"hello", "not an ONNX model"),
        (CHAMPION.read_bytes().replace(b'"temperature":0.0', b'"temperature":1.0'), "checksum"),
    ],
    ids=["empty", "text", "changed"],
)
def test_a_file_that_is_no_bot_is_refused(content, words, tmp_path):
    (file := tmp_path / "bot.onnx").write_bytes(content)
    done = subprocess.run(["node", FOLDER / "bot.js", file], input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
