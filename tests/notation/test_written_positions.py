"""Positions as a person or another program writes them."""

import builtins
import io

import pytest

from tests.notation.playing import SAMPLES, SMALL_WAR
from ty_env import ContentError, Game, View
from ty_env.files import read_json

TANK = {"side": "us", "id": "Y22", "hex": "0201"}
FOE = {"side": "soviet", "id": "111", "hex": "0701"}


def unit(view, id):
    return next(unit for unit in view.to_dict()["units"] if unit.get("id") == id)


def test_a_short_position_gets_its_defaults(field):
    troop = {"side": "us", "type": "US infantry", "carrier": "Y11"}
    carrier = {"side": "US", "Type": "m113", "hex": "0104"}
    lost = {"side": "us", "id": "y21", "status": "destroyed"}
    view = View.from_dict(field(TANK, FOE, troop, carrier, lost, side="us"))
    assert (view.turn, view.phase, view.decision) == (1, "first_attacks", "firer")
    assert [view.describe(action) for action in view.legal_actions()] == [
        "End the phase",
        "Fire with M1 Y22 (in 0201)",
    ]
    assert (unit(view, "Y22")["facing"], unit(view, "111")["facing"]) == ("E", "W")
    assert unit(view, "111")["spotted"]
    assert {(u["status"], u["hex"]) for u in view.to_dict()["units"] if u["id"] == "Y11"} == {
        ("on_map", "0104"),
        ("riding", "0104"),
    }
    assert view.to_dict()["sides"]["us"] | {"losses": 3, "vehicles_lost": 1} == view.to_dict()["sides"]["us"]
    assert view.to_dict()["sides"]["us"]["stock"] == {"he": 4}
    assert view.events() == []


def test_derived_facts_are_worked_out_and_not_trusted(field):
    hidden = {"side": "us", "id": "Y23", "hex": "0503", "concealed": True, "spotted": True}
    view = View.from_dict(field(hidden, TANK, FOE | {"spotted": False}))
    assert "spotted" not in unit(view, "Y23")
    assert unit(view, "111")["spotted"]


def test_an_anonymous_counter_is_only_a_side_and_a_hex(field):
    position = field(FOE, {"side": "us", "hex": "0503"}, side="soviet", phase="move")
    view = View.from_dict(position)
    assert [u for u in view.to_dict()["units"] if u["side"] == "us"] == [
        {"side": "us", "row": 0, "status": "on_map", "hex": "0503", "anonymous": True, "concealed": True}
    ]
    kinds = {view.sample(seed).view(None).to_dict()["units"][0]["type"] for seed in range(40)}
    assert kinds >= {"M1", "dummy"}
    with pytest.raises(ContentError, match=r"View.from_dict\(position\).sample"):
        Game.from_dict(position)


def test_units_left_out_do_not_come_back():
    units = [{"side": "soviet", "type": "T-72", "hex": "2001"}, {"side": "us", "id": "S02", "hex": "0101"}]
    view = View.from_dict({"scenario": 1, "side": "soviet", "units": units})
    assert len(view.to_dict()["units"]) == len(view.sample(0).view(None).to_dict()["units"]) == 2


def test_a_game_plays_a_forced_choice_and_a_view_offers_it(field):
    position = field(TANK | {"hex": "0103"}, FOE | {"hex": "1203"}, phasing="us")
    assert View.from_dict(position).legal_actions().tolist() == [1]
    assert Game.from_dict(position, seed=0).view("us").phase == "move"


FIVE = [{"side": "us", "type": "M1", "hex": "0201"}] * 5


@pytest.mark.parametrize(
    ("units", "keys", "message"),
    [
        (
            [TANK | {"hex": "9901"}],
            {},
            r"units\[1\].hex: hex 9901 is off the map; choose one from 0101 to 1206",
        ),
        ([FOE, TANK | {"id": "Y29"}], {}, r"units\[2\]: the scenario has no Y29"),
        ([TANK | {"type": "M11"}], {}, r"units\[1\].type: no type 'M11'; did you mean"),
        ([TANK | {"id": "Y11"}], {}, "does not tell which unit this is; add its type"),
        ([TANK, TANK], {}, "no further Y22"),
        ([TANK | {"facng": "E"}], {}, r"units\[1\].facng: unknown key; did you mean 'facing'"),
        ([TANK | {"facing": "N"}], {}, r"units\[1\].facing: 'N' is not known"),
        ([TANK | {"pinned": 1}], {}, "M1 Y22 is not a troop; remove `pinned`"),
        ([{"side": "us", "id": "Y22"}], {}, "is nowhere; give its hex"),
        ([{"side": "us", "hex": "0503"}], {}, "say whose view this is"),
        ([FOE, {"side": "us", "hex": "0601"}], {"side": "soviet"}, "in plain sight"),
        ([TANK, {"side": "us", "type": "US infantry", "carrier": "Y22"}], {}, "cannot carry that troop"),
        (FIVE, {}, r"units\[5\].hex: M1 Y25 is in a hex that holds 4 vehicles"),
        ([TANK], {"turn": 5}, "turn: this battle has turns 1 to 4"),
        ([TANK], {"decision": "move"}, "pending.active: missing"),
        ([TANK], {"decision": "activate", "phase": "plot"}, "belongs to move"),
        ([TANK, FOE], {"phasing": "us", "pending": {"active": "111"}}, "must belong to us"),
        ([TANK], {"markers": [{"type": "hidden_minefield", "hex": "0101"}]}, "needs the `side`"),
        ([TANK], {"version": 2, "novelty": 1}, "version: this release reads version 1, not 2; upgrade"),
        ([TANK], {"format": "ty-env game"}, "format: is 'ty-env game'"),
        ([TANK], {"options": {"fog": "none"}}, "options: differ from those of `battle`"),
        ([TANK] * 400, {}, "at most 384"),
    ],
)
def test_a_fault_is_named_with_its_place_and_fix(field, units, keys, message):
    with pytest.raises(ContentError, match=message):
        View.from_dict(field(*units, **keys))


@pytest.mark.parametrize(
    "keys",
    [
        {"scenario": str(SMALL_WAR)},
        {"scenario": "first_blood", "options": {"unit_table": str(SAMPLES / "units_v1.csv")}},
        {"battle": {"based_on": str(SMALL_WAR)}},
        {"battle": {"based_on": "first_blood", "map": str(SAMPLES / "map_v1.yaml")}},
        {"battle": {"based_on": "first_blood", "unit_table": str(SAMPLES / "units_v1.csv")}},
    ],
)
def test_a_position_opens_no_file(keys, monkeypatch):
    opened, real = [], io.open

    def spy(file, *args, **kwargs):
        opened.append(str(file))
        return real(file, *args, **kwargs)

    monkeypatch.setattr(io, "open", spy)
    monkeypatch.setattr(builtins, "open", spy)
    with pytest.raises(ContentError):
        View.from_dict(keys)
    assert not [name for name in opened if str(SAMPLES) in name]
    read_json(SAMPLES / "position_v1.json")
    assert str(SAMPLES / "position_v1.json") in opened


def test_a_position_of_a_users_own_scenario_outlives_the_file(tmp_path):
    own = tmp_path / "own.yaml"
    own.write_text(SMALL_WAR.read_text())
    position = Game(own, 0).view("us").to_dict()
    bare = {key: value for key, value in position.items() if key != "battle"}
    assert View.from_dict(bare, scenario=own).to_dict() == position
    own.unlink()
    assert View.from_dict(position).to_dict() == position
    with pytest.raises(ContentError, match="pass scenario="):
        View.from_dict(bare)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_stored_position_still_opens(encoding, tmp_path):
    path = tmp_path / "position.json"
    path.write_bytes((SAMPLES / "position_v1.json").read_text().replace("\n", "\r\n").encode(encoding))
    view = View.from_dict(read_json(path))
    assert view.describe(view.legal_actions()[-1]) == "T-72 111 fires its gun at vehicles in 0201 (1-1)"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"turn": 1,\n]', "line 2: not valid JSON"),
        ('{"a": 1, "a": 2}', "given twice"),
        ("[" * 10**5, "nested"),
    ],
)
def test_a_file_that_is_not_json_is_refused(text, message, tmp_path):
    (tmp_path / "p.json").write_text(text)
    with pytest.raises(ContentError, match=message):
        read_json(tmp_path / "p.json")
