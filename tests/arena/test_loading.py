import pickle
import subprocess
import sys

import pytest

import ty_agents
import ty_env
from ty_env.scripts import VERSIONS, script_names


def choices(agent, count=40):
    game, made = ty_env.Game("first_blood", 1), []
    for _ in range(count):
        made.append(agent.act(game.view(game.to_act)))
        game.apply(made[-1])
    return made


@pytest.mark.parametrize("name", script_names())
def test_a_script_repeats_after_a_reset_or_a_copy(name):
    agent = ty_agents.load(name.upper(), seed=3)
    twin = pickle.loads(pickle.dumps(agent))
    first = choices(agent)
    agent.reset("us", 3)
    assert agent.name == name
    assert choices(agent) == choices(twin) == first != choices(ty_agents.load(name, seed=4))


def test_each_script_has_the_version_of_its_family():
    for name in script_names():
        assert ty_agents.load(name).version == VERSIONS[name.partition(":")[0]]


def test_a_class_is_built_with_the_seed(player, tmp_path, monkeypatch):
    assert ty_agents.load(player("First"), seed=5).seed == 5
    (tmp_path / "local_bot.py").write_text(
        "class Bot:\n    def __init__(self, seed): self.act = lambda view: seed"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    assert ty_agents.load("local_bot:Bot", seed=6).act(None) == 6


@pytest.mark.parametrize("form", ["us={},soviet=greedy", "Soviet = greedy, US = {}"])
def test_each_side_can_have_its_own_agent(form, player):
    agent, game = ty_agents.load(form.format(player("First"))), ty_env.Game(1, 0)
    asked = 0
    while game.to_act:
        asked += game.to_act == "us"
        game.apply(agent.act(game.view(game.to_act)))
    assert agent.agents[0].decisions == asked > 0
    assert agent.name == "us=First,soviet=greedy"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gredy", "did you mean 'greedy'"),
        ("", "there is no agent"),
        ("x" * 5000, "there is no agent"),
        ("doctrine:reckless", "there is no agent"),
        ("runs/none", "no such file or folder"),
        ("none.onnx", "no such file or folder"),
        ("no_such_module:Bot", "No module named 'no_such_module'"),
        ("json:Bot", "no attribute 'Bot'"),
        ("us=greedy", "one agent for each side"),
        ("us=greedy,us=random", "one agent for each side"),
        ("search:0", "search:200"),
        ("search:1.5", "search:200"),
    ],
)
def test_a_bad_name_is_refused_with_the_fix(name, words):
    with pytest.raises(ValueError, match=words):
        ty_agents.load(name)


@pytest.mark.parametrize(
    ("name", "words"), [("NoAct", "no method act"), ("NoSeed", r"NoSeed\(seed=0\) raised")]
)
def test_a_class_that_is_no_agent_is_refused(name, words, player):
    with pytest.raises(ValueError, match=words):
        ty_agents.load(player(name))


@pytest.mark.usefixtures("command")
def test_importing_the_package_and_the_commands_loads_nothing_heavy():
    code = "import sys, ty_agents.cli; print(*{'numpy', 'torch', 'ty_env', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
