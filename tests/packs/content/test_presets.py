"""Packs and their options, wherever a scenario is taken."""

import json
import pickle

import gymnasium
import pytest

import ty_env
from ty_agents.cli.options import parsed_options
from ty_env.content import (
    ContentError,
    battle_from_document,
    known_id,
    load_battle,
    pack_options,
    rule_packs,
    summary,
)
from ty_env.content.options.rule_packs import PACKS
from ty_env.content.shipped import base_ids

TINY = {
    "map": {"terrain": "......\n" * 4},
    "attacker": "soviet",
    "us": {"forces": {"tanks": {"units": {"M1": 1}}}},
    "soviet": {"forces": {"tanks": {"units": {"T-72": 2}}}},
    "victory": {"goals": [{"hold": "0101"}]},
}


@pytest.fixture
def tiny(tmp_path):
    def written(**terms):
        path = tmp_path / "tiny.yaml"
        path.write_text(json.dumps(TINY | terms))
        return path

    return written


@pytest.mark.parametrize("pack", PACKS)
def test_a_pack_turns_on_its_options_and_no_others(pack):
    plain, packed = summary(1)["options"], summary(1, [pack])["options"]
    changed = {option: value for option, value in packed.items() if value != plain[option]}
    assert changed
    assert changed.items() <= rule_packs()[pack]["options"].items()


def test_the_packs_go_together_in_any_order():
    for order in (PACKS, PACKS[::-1]):
        last = rule_packs()[order[-1]]["options"]
        assert last.items() <= summary(1, order)["options"].items()


def test_the_later_wins_of_the_scenarios_packs_its_options_the_users_packs_and_the_users_options(tiny):
    def roster(terms, *given):
        return summary(tiny(**terms), *given)["options"]["unit_roster"]

    own = {"packs": ["house"], "options": {"unit_roster": "extended"}}
    assert roster({"packs": ["house"]}) == "house"
    assert roster(own) == "extended"
    assert roster(own, ["house"]) == "house"
    assert roster(own, ["house"], {"unit_roster": "standard"}) == "standard"


def test_every_option_is_listed_with_a_note_and_can_be_set_as_text_or_says_what_it_lacks():
    for option, about in pack_options().items():
        assert about["note"]
        assert summary(1)["options"][option] == about["values"][0]
        for value in about["values"][1:3]:
            try:
                found = summary(1, options=parsed_options([f"{option}={value}"]))["options"][option]
            except ContentError as error:
                found = value if option in str(error) else error
            assert found == value


@pytest.mark.parametrize(
    ("packs", "message"),
    [
        (["firefigth"], "did you mean 'firefight'"),
        ([7], "no rule pack 7"),
        (7, "expected a list of names"),
        ({"house", "firefight"}, "in order"),
    ],
)
def test_an_unknown_pack_is_refused(packs, message):
    with pytest.raises(ContentError, match=message):
        load_battle(1, packs)


def test_a_scenarios_unknown_pack_is_refused_with_its_place(tiny):
    with pytest.raises(ContentError, match=r"tiny.yaml, line 1: packs: no rule pack 'hose'"):
        load_battle(tiny(packs=["hose"]))


def test_a_document_lists_only_the_options_of_packs_that_are_on(tiny):
    plain, packed = (load_battle(tiny(), packs).document for packs in ([], "House"))
    assert "packs" not in plain
    assert not plain["options"].keys() & pack_options().keys()
    assert packed["packs"] == ["house"]
    assert packed["options"]["unit_roster"] == "house"


def test_a_pack_and_its_options_spelt_out_are_the_same_data():
    by_name, spelt = summary(1, ["house"]), summary(1, options=rule_packs()["house"]["options"])
    assert by_name["data_hash"] == spelt["data_hash"] == summary("1+house")["data_hash"]
    assert by_name["data_hash"] != summary(1)["data_hash"]


def test_packs_outlast_pickles_documents_positions_and_records(tiny, tmp_path):
    game = ty_env.Game(tiny(), seed=1, packs=["house"], options={"fog": "double_blind"})
    for _ in range(8):
        game.apply(game.legal_actions()[-1])
    game.save(tmp_path / "game.json")
    position = json.loads(json.dumps(game.view("us").to_dict()))
    copies = [pickle.loads(pickle.dumps(game)), ty_env.Game.load(tmp_path / "game.json")]
    assert {copy.digest() for copy in copies} == {game.digest()}
    battles = [each._battle for each in (*copies, ty_env.View.from_dict(position))]
    for battle in [*battles, battle_from_document(game._battle.document)]:
        assert (battle.packs, battle.options) == (("house",), game._battle.options)
    with pytest.raises(ContentError, match="packs: differ"):
        ty_env.View.from_dict(position | {"packs": ["firefight"]})


def test_the_observation_shows_the_options_in_every_kind_of_env(tiny):
    rules = {"scenario": tiny(), "packs": ["house"]}
    batch, aec = ty_env.Batch(games=1, seed=0, **rules), ty_env.env(**rules)
    single = gymnasium.make("ty_env/TeamYankee-v0", opponent="random", **rules)
    column = batch.layout["features"]["globals"].index("option_unit_roster")
    aec.reset(seed=0)
    assert batch.reset().globals[0, column] == 1
    assert aec.last()[0]["observation"]["globals"][column] == 1
    assert single.reset(seed=0)[0]["globals"][column] == 1


def test_an_id_may_carry_packs_and_options():
    id = "first_blood.air_support+house+unit_roster=extended+weak_shots"
    assert known_id("4.Air support + House + unit_roster=extended + weak-shots") == id
    options = summary(id)["options"]
    assert (options["dice_pool"], options["unit_roster"], options["weak_shots"]) == (True, "extended", True)
    assert not summary(id, options={"weak_shots": False})["options"]["weak_shots"]
    with pytest.raises(ContentError, match="'hose' is not a rule pack or an option; did you mean 'house'"):
        summary("4+hose")
    with pytest.raises(ContentError, match=r"options\.fog"):
        summary("4+fog=thick")


def test_the_packs_scenarios_follow_the_base_ones_and_have_their_pack_on():
    listed, base = ty_env.scenarios(), base_ids()
    assert listed[: len(base)] == base
    assert {id.partition(".")[0] for id in listed[len(base) :]} == {"firefight", "fire_team", "force_eagle"}
    for id in listed[len(base) :]:
        options, preset = summary(id)["options"], rule_packs()[id.partition(".")[0]]["options"]
        assert sum(options[option] == value for option, value in preset.items()) > len(preset) / 2
