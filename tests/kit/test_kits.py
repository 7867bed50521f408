"""Exported kits in their real hosts. They share one build, so they are in one file and run in one process."""

import base64
import json
import os
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import ty_agents
import ty_env
from benchmarks.kits import hosts
from benchmarks.kits.hosts import Job
from tests.arena.test_javascript import FOLDER as JAVASCRIPT
from tests.arena.test_javascript import changed_champion
from tests.kit.expected import assert_same_moment
from tests.web.conftest import chromium  # noqa: F401
from ty_agents.cli import main
from ty_agents.export.kits import export_kit, named_battles
from ty_agents.export.pair import joined_bots
from ty_env.networks import shipped_networks
from ty_env.portable.interface.exports import Error

HERE, ROOT = Path(__file__).parent, Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
BOT = "champion:1"
SCENARIOS = ["1", "first_blood", "warthogs", "generated.small.7", str(SAMPLES / "scenario_v1.yaml")]
JOBS = [
    Job("to_the_rescue", 1, "bot", "bot"),
    Job("first_blood", 2, "planner", "bot"),
    Job("generated.small.7", 3, "bot", "doctrine"),
    Job("scenario_v1", 4, "greedy", "bot"),
]

pytestmark = pytest.mark.skipif(
    not os.environ.get("CI") and not all(map(shutil.which, ("node", "cc", "c++", "valgrind"))),
    reason="needs Node, a C compiler and Valgrind",
)


def run(*command, **settings):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **settings).stdout


def command(*arguments):
    with pytest.raises(SystemExit) as ended:
        main([*map(str, arguments)])
    return ended.value.code


def exported(folder, format):
    chosen = [word for scenario in SCENARIOS for word in ("--scenario", scenario)]
    assert command("export", BOT, "--format", format, *chosen, "--out", folder) == 0
    return folder


@pytest.fixture(scope="module")
def wasm(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("wasm"), "wasm")


@pytest.fixture(scope="module")
def c(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("c"), "c")


@pytest.fixture(scope="module")
def battles():
    return named_battles(SCENARIOS)


@pytest.fixture(scope="module")
def compare(battles):
    return hosts.Comparison(battles, BOT)


def assert_as_in_python(compare, jobs, games):
    same, agreed, choices = compare(jobs, games)
    assert (same, agreed) == (len(jobs), choices)


def test_games_in_node_end_as_in_python(wasm, compare):
    games = hosts.in_node(wasm, JOBS)[0]
    assert_as_in_python(compare, JOBS, games)
    assert compare(JOBS[:1], [games[0]._replace(record=games[1].record[:2000])])[0] == 0


def test_games_in_a_web_worker_end_as_in_python(wasm, compare, chromium):  # noqa: F811
    assert_as_in_python(compare, JOBS, hosts.in_chromium(chromium, wasm, JOBS, worker=True)[0])


def test_games_in_c_end_as_in_python(c, compare):
    assert_as_in_python(compare, JOBS, hosts.in_c(c, JOBS))


def test_a_bot_that_draws_some_decisions_draws_as_in_python(tmp_path):
    bot, battles = changed_champion(tmp_path / "bot.onnx", draw=["setup", "unit_order"]), named_battles(["1"])
    export_kit(bot, tmp_path / "kit", "wasm", battles)
    assert not list((tmp_path / "kit").glob("*.onnx")), "it must run inside the engine"
    games = hosts.in_node(tmp_path / "kit", JOBS[:1])[0]
    assert_as_in_python(hosts.Comparison(battles, str(bot)), JOBS[:1], games)
    _, agreed, choices = hosts.Comparison(battles, BOT)(JOBS[:1], games)
    assert agreed < choices


def test_a_us_soviet_pair_plays_inside_the_engine(tmp_path):
    us, soviet = (shipped_networks()[name].read_bytes() for name in (BOT, "self_play:1"))
    (pair := tmp_path / "pair.onnx").write_bytes(joined_bots(us, soviet, {}))
    battles, kit = named_battles(["1"]), tmp_path / "kit"
    export_kit(pair, kit, "c", battles)
    assert not list(kit.glob("*.onnx"))
    apart = hosts.Comparison(battles, f"us={BOT},soviet=self_play:1")
    assert_as_in_python(apart, JOBS[:1], hosts.in_c(kit, JOBS[:1]))


def assert_same_features(found, view):
    features = view.features()
    expected = {"globals": features.globals, "units": features.units, "actions": features.action_rows}
    expected["targets"] = np.stack(view.action_targets(), axis=1)
    expected["planes"] = np.moveaxis(view.observation("planes")["planes"], 0, -1)
    for part, array in expected.items():
        assert np.array_equal(np.frombuffer(base64.b64decode(found[part]), np.float32), array.ravel()), part


@pytest.mark.parametrize("battle", ["warthogs", "generated.small.7"])
def test_views_orders_events_and_features_are_python_s_and_the_saved_game_opens(
    wasm, battles, battle, tmp_path
):
    told, game = (
        json.loads(run("node", HERE / "moments.js", wasm, battle, "5")),
        ty_env.Game(battles[battle], 5),
    )
    for step in [*told["steps"], {"moment": told["last"]}]:
        if moment := step["moment"]:
            assert moment["legal"] == game.legal_actions().tolist()
            assert_same_moment(moment, game)
            assert_same_features(moment["features"], game.view(game.to_act or "us"))
        if "action" in step:
            game.apply(step["action"])
    assert ty_env.Result(**told["result"]) == game.result
    (tmp_path / "game.json").write_text(told["saved"])
    assert ty_env.Game.load(tmp_path / "game.json").digest() == game.digest()


def test_the_commander_carries_out_orders_as_in_python(wasm):
    game, agents = (
        ty_env.Game("first_blood", 7),
        {"us": ty_env.Commander(), "soviet": ty_agents.load("doctrine")},
    )
    platoon, place = game.view("us").platoons()[0]["name"], next(iter(game.battle.map.places))
    agents["us"].order(platoon, "assault", place)
    agents["us"].support(place, smoke=True)
    while game.to_act:
        game.apply(agents[game.to_act].act(game.view(game.to_act)))
    assert json.loads(run("node", HERE / "orders.js", wasm, platoon, place)) == game.actions


def test_the_wrapper(wasm):
    done = subprocess.run(["node", HERE / "wrapper.js"], env=os.environ | {"KIT": str(wasm)}, check=False)
    assert done.returncode == 0


def test_the_folder_is_an_npm_package_whose_types_fit_the_guide_s_code(wasm, tmp_path):
    run("npm", "pack", "--silent", "--offline", wasm, cwd=tmp_path)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--silent", "--offline", "--no-audit", next(tmp_path.glob("*.tgz")), cwd=tmp_path)
    blocks = [
        part.partition("```")[0] for part in (ROOT / "docs" / "kits.md").read_text().split("```js\n")[1:]
    ]
    code = "".join(blocks).replace("./kit/index.js", "team-yankee-kit")
    (tmp_path / "guide.js").write_text(f"{code}// @ts-expect-error\ngame.view('us').units[0].colour;\n")
    flags = ["--allowJs", "--checkJs", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"]
    print(run(ROOT / "node_modules/.bin/tsc", *flags, "guide.js", cwd=tmp_path))
    assert "winner" in run("node", "guide.js", cwd=tmp_path)


def test_a_kit_holds_no_path_of_this_machine(wasm, c):
    paths = [os.fsencode(folder) for folder in (ROOT, sys.prefix)]
    files = [*wasm.rglob("*.*"), *c.rglob("*.*")]
    assert [file.name for file in files if any(path in file.read_bytes() for path in paths)] == []


@pytest.fixture
def example_page(wasm, chromium):  # noqa: F811
    with hosts.opened_page(chromium, wasm, "example.html?seed=3") as page:
        yield page


def test_a_person_plays_the_example_page_to_the_end_by_clicks(example_page):
    page, errors = example_page, []
    page.on("pageerror", errors.append)
    page.get_by_role("heading", name="Turn").wait_for()
    for click in range(16):
        rings, buttons = page.locator(".choice"), page.locator("#choices button")
        (rings if rings.count() and (click % 2 or not buttons.count()) else buttons).last.click(force=True)
    page.evaluate("async () => { while (!hint.disabled) await hint.onclick(); }")
    assert page.inner_text("#status").startswith(("You win", "You lose", "A draw"))
    with page.expect_download() as saving:
        page.click("#save")
    record = ty_env.GameRecord(saving.value.path())
    assert record.result.reason in page.inner_text("#status")
    history = json.loads(saving.value.path().read_text())["history"]
    assert sum(earlier >= 0 <= later for earlier, later in pairwise([0, *history])) == 16, "unasked actions"
    assert errors == []


def test_the_c_example_plays_a_game_that_replay_opens(c, tmp_path):
    hosts.built(c, c / "example.c", "c++")
    program, saved = hosts.built(c, c / "example.c"), tmp_path / "game.json"
    printed = run(program, "bots.bin", "battles/scenario_v1.bin", "7", saved, cwd=c)
    assert f"({ty_env.GameRecord(saved).result.reason})" in printed.splitlines()[-1]
    assert command("replay", saved, "--bot", "none", "--out", tmp_path / "game.html") == 0
    assert "Mühlheim" in ty_env.GameRecord(saved).title


def test_a_data_file_of_another_build_is_refused(c):
    files = [SAMPLES / "kit_data_v1.bin", "battles/first_blood.bin"]
    done = subprocess.run(
        [hosts.built(c, c / "example.c"), *files, "1"], cwd=c, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (2, "Error: The file comes from another version of ty-env.\n")


def test_fuzzing_under_valgrind_finds_no_fault(c):
    results = hosts.fuzzed(c, 0, 2500)
    refusals = (Error.BAD_ARGUMENT, Error.SHORT_BUFFER, Error.NOT_A_GAME, Error.ILLEGAL_ACTION, Error.DAMAGED)
    assert all(results[code] > 0 for code in (0, *refusals))


def test_exporting_again_keeps_what_a_user_has_changed(wasm, tmp_path, capsys):
    arguments = [
        "export",
        "us=planner,soviet=greedy",
        "--format",
        "wasm",
        "--scenario",
        "1",
        "--out",
        tmp_path,
    ]
    assert command(*arguments) == command(*arguments) == 0
    played = hosts.in_node(tmp_path, JOBS[:1])[0]
    assert_as_in_python(hosts.Comparison(named_battles(["1"]), arguments[1]), JOBS[:1], played)
    (tmp_path / "example.html").write_text("mine")
    assert command(*arguments) == 2
    assert "example.html already exists" in capsys.readouterr().err
    assert (tmp_path / "example.html").read_text() == "mine"
    assert command(*arguments, "--overwrite") == 0
    assert (tmp_path / "example.html").read_text() != "mine"


def own_network(folder):
    import torch

    from tests.learn.own_networks import Everything
    from ty_env.layout import FEATURES

    torch.manual_seed(0)
    ty_agents.from_torch(Everything({group: list(names) for group, names in FEATURES.items()})).save(folder)


def stock_policy(folder):
    import gymnasium
    from sb3_contrib import MaskablePPO

    env = gymnasium.make("ty_env/TeamYankee-v0", scenario=[1, 2], side="soviet", observation="flat")
    ty_agents.from_sb3(MaskablePPO("MlpPolicy", env, seed=0, n_steps=8, batch_size=8), env).save(folder)


def test_a_user_s_network_and_a_stock_policy_play_through_onnx_runtime_as_in_python(chromium, tmp_path):  # noqa: F811
    own_network(tmp_path / "own")
    stock_policy(tmp_path / "stock")
    agent, battles, kit = (
        f"us={tmp_path / 'own'},soviet={tmp_path / 'stock'}",
        named_battles(["1"]),
        tmp_path / "kit",
    )
    export_kit(agent, kit, "wasm", battles)
    missing = subprocess.run(["node", HERE / "orders.js", kit], capture_output=True, text=True)
    assert "needs onnxruntime-web; run `npm install`" in missing.stderr
    (kit / "node_modules").symlink_to(JAVASCRIPT / "node_modules")
    assert_as_in_python(hosts.Comparison(battles, agent), JOBS[:1], hosts.in_node(kit, JOBS[:1])[0])
    run("node", HERE / "memory.js", kit)
    with hosts.opened_page(chromium, kit, "example.html?seed=3") as page:
        page.get_by_role("heading", name="Turn").wait_for(timeout=120_000)
        page.evaluate("async () => { for (let turn = 0; turn < 20; turn++) await hint.onclick(); }")
        assert page.locator("#pieces rect.soviet").count() > 0
