import json
import sys
from itertools import product
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from onnx import numpy_helper
from onnxruntime.quantization import quant_pre_process, quantize_dynamic

import ty_agents
from ty_agents.bots import Bot
from ty_agents.bots.files import GROUPS
from ty_agents.bots.noise import GumbelNoise
from ty_agents.export import export
from ty_agents.learn.network import Architecture, Network
from ty_agents.learn.onnx_export import as_model, frozen_network
from ty_agents.learn.positions import Positions
from ty_env import Game
from ty_env.content import EIGHT
from ty_env.layout import BASE_FEATURES, FEATURES
from ty_env.networks import shipped_networks

ROOT = Path(__file__).parents[2]
CHAMPION = shipped_networks()["champion"]


def positions_of(views):
    parts = [
        Positions.unpadded(globals_[None], units[None], rows, np.array([len(ids)]))
        for globals_, units, ids, rows in (view.features() for view in views)
    ]
    return Positions.joined(parts)


def assert_alike(network, bot, views):
    with torch.no_grad():
        logits, values, *_ = network.score(positions_of(views))
    outputs = [bot.outputs(bot.inputs(view)) for view in views]
    for name, wanted in (("logits", logits), ("value", values)):
        np.testing.assert_allclose(
            np.concatenate([each[name] for each in outputs]), wanted, rtol=0, atol=1e-4
        )


def test_the_champions_vectors_match_torch_within_their_tolerance(tmp_path):
    vectors = json.loads(export("champion", tmp_path / "bot.onnx")[1].read_text())
    frozen = frozen_network(ty_agents.load("champion"))
    network = Network(frozen.architecture).load(frozen.weights)
    assert 1e-4 < vectors["tolerance"] < 1e-3
    for case in vectors["cases"]:
        globals_, units, rows = (
            np.array(each["data"], "f4").reshape(each["shape"]) for each in map(case["inputs"].get, GROUPS)
        )
        positions = Positions.unpadded(globals_[None], units[None], rows, np.array([len(rows)]))
        logits = network.score(positions).logits.tolist()
        assert logits == pytest.approx(case["outputs"]["logits"]["data"], abs=vectors["tolerance"])


def test_the_first_champion_matches_torch_on_real_positions(views):
    bot = ty_agents.load("champion:1")
    architecture, weights, *_ = frozen_network(bot)
    assert_alike(Network(architecture).load(weights), bot, views(1) + views("langen_gap", 20) + views(4, 7))


def test_attention_a_network_for_each_side_and_an_older_list_of_features_export(views):
    features = {group: FEATURES[group][-2::-1] for group in ("globals", "units", "actions")}
    network = Network(Architecture(width=16, attention=True, per_side=True, features=features))
    for scorer in network.scorers:
        torch.nn.init.normal_(scorer.value.weight)
    played = views(1) + views(4, 20)
    assert_alike(network, Bot(as_model(network.architecture, network.weights()), "wide"), played)
    network.score(positions_of([view for view in played if view.side == "us"]))[0].sum().backward()
    assert [bool(scorer.attention.weight.grad.any()) for scorer in network.scorers] == [True, False]


def test_export_writes_one_file_with_its_card_and_vectors_and_no_local_path(staged_run, tmp_path, command):
    assert command("export", staged_run[0], "--out", tmp_path / "bot.onnx")[0] == 0
    model = (tmp_path / "bot.onnx").read_bytes()
    onnx.checker.check_model(model)
    for path in (f"{ROOT}/", staged_run[0], f"{sys.prefix}/", "site-packages", "network.py"):
        assert str(path).encode() not in model
    session = onnxruntime.InferenceSession(model)
    card = json.loads(session.get_modelmeta().custom_metadata_map["ty_env"])
    assert card["features"]["actions"] == list(BASE_FEATURES["actions"])
    assert card["training"]["steps"] == staged_run[2]["steps"]
    cases = json.loads((tmp_path / "bot.vectors.json").read_text())["cases"]
    assert len({case["decision"] for case in cases}) > 5
    assert {(case["scenario"], case["side"]) for case in cases} == set(product(EIGHT, ("us", "soviet")))
    for case in cases:
        inputs = {
            name: np.array(t["data"], t["type"]).reshape(t["shape"]) for name, t in case["inputs"].items()
        }
        assert session.run(["logits"], inputs)[0] == pytest.approx(
            case["outputs"]["logits"]["data"], abs=1e-4
        )
    assert "--overwrite" in command("export", "champion", "--out", tmp_path / "bot.onnx")[2]
    assert "not one trained network" in command("export", "greedy", "--out", tmp_path / "script.onnx")[2]


def test_runs_and_the_champion_play_without_torch_and_make_no_illegal_move_in_100_games(staged_run, start):
    program = f"""if True:
        import sys, ty_agents
        report = ty_agents.evaluate({str(staged_run[0])!r}, "champion", 1, 100)
        heavy = sys.modules.keys() & {{"torch", "onnx", "safetensors"}}
        print(report["games"], report["forfeits"], report["opponent_forfeits"], *heavy)
    """
    assert start("-c", program).communicate()[0] == "100 0 0\n"


def with_card(change):
    model = onnx.load(shipped_networks()["champion:1"])
    card = json.loads(next(entry.value for entry in model.metadata_props if entry.key == "ty_env"))
    changed = change(card)
    onnx.helper.set_model_props(model, {} if changed is None else {"ty_env": json.dumps(changed)})
    return model.SerializeToString()


def with_a_weight_changed():
    model = CHAMPION.read_bytes()
    place = model.index(max((tensor.raw_data for tensor in onnx.load(CHAMPION).graph.initializer), key=len))
    return model[:place] + bytes([model[place] ^ 1]) + model[place + 1 :]


@pytest.mark.parametrize(
    ("made", "words"),
    [
        (lambda: b"", "not an ONNX model"),
        (lambda: CHAMPION.read_bytes()[:-999], "damaged"),
        (with_a_weight_changed, "checksum"),
        (lambda: with_card(lambda card: None), "not a ty-env bot"),
        (lambda: with_card(lambda card: []), "metadata is damaged"),
        (lambda: with_card(lambda card: card | {"version": 2}), "reads version 1, not 2"),
        (
            lambda: with_card(lambda card: card | {"features": {"globals": ["luck"]}}),
            "no globals feature 'luck'",
        ),
        (
            lambda: with_card(lambda card: card | {"features": card["features"] | {"units": []}}),
            "does not fit",
        ),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_with_the_reason(made, words, tmp_path):
    (tmp_path / "bot.onnx").write_bytes(made())
    with pytest.raises(ValueError, match=rf"bot\.onnx: .*{words}"):
        ty_agents.load(tmp_path / "bot.onnx")


def test_weights_in_a_side_file_are_refused_even_from_their_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    onnx.save(
        onnx.load_model_from_string(with_card(lambda card: card)), "bot.onnx", save_as_external_data=True
    )
    with pytest.raises(ValueError, match="separate file"):
        ty_agents.load("bot.onnx")
    onnx.save(onnx.load("bot.onnx"), "bot.onnx")
    assert ty_agents.load("bot.onnx").metadata.kind == "scorer"


@pytest.mark.parametrize("number", [np.nan, np.inf])
def test_a_bot_whose_outputs_are_not_finite_neither_plays_nor_exports(number, tmp_path):
    model, game = onnx.load_model_from_string(with_card(lambda card: card)), Game(1, 0)
    bias = next(tensor for tensor in model.graph.initializer if tensor.name.endswith("readout.bias"))
    bias.CopyFrom(numpy_helper.from_array(np.full(bias.dims, number, np.float32), bias.name))
    onnx.save(model, file := tmp_path / "bot.onnx")
    bot = ty_agents.load(file)
    for call in (bot.act, bot.assess, lambda _: export(file, tmp_path / "copy.onnx")):
        with pytest.raises(ValueError, match="NaN or infinite"):
            call(game.view(game.to_act))
    assert list(tmp_path.iterdir()) == [file]


def test_export_replaces_the_vectors_only_when_told_to(tmp_path):
    (vectors := tmp_path / "bot.vectors.json").write_text("mine")
    with pytest.raises(ValueError, match=r"bot\.vectors\.json already exists"):
        export("champion", tmp_path / "bot.onnx")
    assert (list(tmp_path.iterdir()), vectors.read_text()) == ([vectors], "mine")
    export("champion", tmp_path / "bot.onnx", overwrite=True)
    assert len(json.loads(vectors.read_text())["cases"]) == 16


def test_the_champion_and_a_new_export_can_be_quantised(staged_run, tmp_path):
    game = Game(1, 0)
    for file in (CHAMPION, staged_run[0] / "policy.onnx"):
        quant_pre_process(file, tmp_path / "ready.onnx")
        quantize_dynamic(tmp_path / "ready.onnx", tmp_path / "small.onnx")
        model = onnx.load(tmp_path / "small.onnx")
        onnx.helper.set_model_props(
            model, {p.key: p.value for p in model.metadata_props if p.key == "ty_env"}
        )
        assert Bot(model.SerializeToString(), "small").act(game.view(game.to_act)) in game.legal_actions()


def test_onnx_runtime_s_telemetry_is_off_before_anything_can_start_it(start):
    program = """if True:
        import os, sys
        os.environ.pop("ORT_DISABLE_TELEMETRY", None)
        import ty_agents
        print(os.environ["ORT_DISABLE_TELEMETRY"], "onnxruntime" in sys.modules)
    """
    assert start("-c", program).communicate()[0] == "1 False\n"


def test_a_bot_states_its_side_and_counts_the_decisions_made_for_it(views):
    bot = Bot(
        with_card(lambda card: card | {"delegate": ["unit_order"], "training": {"side": "soviet"}}), "bot"
    )
    played = views(1)
    for view in played:
        bot.act(view)
    assert (bot.sides, bot.delegate) == (("soviet",), ("unit_order", "special"))
    assert bot.delegated_decisions == sum(view.decision in ("firer", "activate") for view in played) > 0


def test_a_temperature_draws_from_the_softmax():
    chances = np.array([0.6, 0.3, 0.1])
    one_game = GumbelNoise(7).gumbel(30_000).reshape(-1, 3)
    first_of_many = np.array([GumbelNoise(seed).gumbel(3) for seed in range(10_000)])
    for noise in (one_game, first_of_many):
        assert np.bincount((np.log(chances) + noise).argmax(1)) / 10_000 == pytest.approx(chances, abs=0.02)


def test_an_sb3_zip_is_never_opened(tmp_path):
    (tmp_path / "model.zip").write_bytes(b"PK")
    with pytest.raises(ValueError, match="from_sb3"):
        ty_agents.load(tmp_path / "model.zip")


def test_assess_gives_probabilities_and_a_value_also_to_the_side_that_waits():
    game, bot = Game("first_blood", 0), ty_agents.load("champion")
    acting, waiting = game.view(game.to_act), game.view("us" if game.to_act == "soviet" else "soviet")
    chances, value = bot.assess(acting)
    assert (len(chances), chances.sum()) == (len(acting.legal_actions()), pytest.approx(1))
    assert -1 <= value <= 1
    assert len(bot.assess(waiting)[0]) == 0


def test_the_champion_is_small_delegates_nothing_and_finishes_every_scenario():
    report = ty_agents.evaluate("champion", "greedy", [*EIGHT, "generated.small.1000000"], 4)
    assert CHAMPION.stat().st_size <= 2_000_000
    assert ty_agents.load("champion").metadata.delegate == ()
    assert report["forfeits"] == 0


@pytest.mark.parametrize(
    ("scenario", "games", "least"), [("to_the_rescue", 100, 0.85), ("hill_214", 30, 0.6)]
)
def test_the_first_champion_beats_doctrine(scenario, games, least):
    assert ty_agents.evaluate("champion:1", "doctrine", scenario, games, seed=31)["interval"][0] > least


@pytest.mark.parametrize("opponent", ["greedy", "doctrine", "planner:frontal", "champion:1"])
def test_the_champion_beats_opponents_of_every_kind(opponent):
    assert ty_agents.evaluate("champion", opponent, "to_the_rescue", 100, seed=31)["interval"][0] > 0.7
