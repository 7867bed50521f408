"""Twin games that differ in one secret choice of a pack give the other side the same view."""

import random

import numpy as np
import pytest

from benchmarks.pack_soak import as_sent, check_moment, given
from tests.packs.gunnery.test_weapons import with_rounds
from tests.packs.night.test_lights import DARK
from tests.packs.operations.test_arrivals import BOXES, TIMETABLE, tank, unplayed
from tests.packs.support.kit import small
from tests.packs.support.test_artillery import SQUAD, parked
from tests.rules.kit import FIRST, MOVE, side
from tests.secrets.twins import differences
from ty_env import View
from ty_env.content import ContentError
from ty_env.engine.features.rows import LOWEST
from ty_env.envs.runner import BOUNDS

BLIND = {"fog": "double_blind"}
DUG_IN = {"improved_positions": True}


def told_apart(viewer, *tables):
    first, *others = (given(view) | as_sent(view) for view in (table.game.view(viewer) for table in tables))
    return sorted({name for other in others for name in differences(first, other)})


def test_few_18_the_calibre_of_a_mission_is_secret():
    asked = parked(SQUAD)
    heavy, light = asked.copy().do("choice 0"), asked.copy().do("choice 1")
    assert told_apart("us", heavy, light)
    assert told_apart("soviet", asked, heavy, light) == []


def test_few_18_a_sample_goes_on_with_a_mission_of_unknown_calibre():
    table = parked(SQUAD).do("choice 1").give(6).do("he")
    assert "shells_spent" in table.game.view("us").to_dict()["sides"]["us"]
    assert "shells_spent" not in table.game.view("soviet").to_dict()["sides"]["us"]
    assert {table.game.view("soviet").sample(seed)._record.flow.shared.calibre for seed in range(20)} == {
        1,
        2,
        3,
    }


def test_ff_28_a_load_of_canister_shows_only_when_it_is_fired():
    aiming = with_rounds("M1 GUN 0305, M1 SPARE 0306", "Soviet infantry MEN 0405").do("GUN")
    loaded = aiming.copy().do("load_canister")
    assert told_apart("soviet", aiming, loaded, aiming.copy().do("load_beehive")) == []
    (aim,) = loaded.options - {"pass"}
    units = loaded.do(aim).game.view("soviet").to_dict()["units"]
    assert [unit["id"] for unit in units if unit.get("firing") == "canister"] == ["GUN"]


def test_ff_11_the_attacker_cannot_count_the_offers_of_flares():
    table = small("M1 Y1 0305", "T-72 FOE 0705", DARK)
    assert told_apart("soviet", table, table.copy().do("0605"), table.copy().do("pass", "pass", "0405")) == []


def test_few_3_an_entry_by_a_shared_hex_does_not_tell_the_area():
    soviet = tank("T-72", "T1", enter="east edge") | {"entry_areas": ["1201 1202", "1202 1203"]}
    start = unplayed(tank("M1", "FOE", set_up="0101"), soviet, options=TIMETABLE)
    twins = [
        start.copy().do(f"choice {area}").until("soviet", MOVE, 1).drive("T1").do("1202") for area in (0, 1)
    ]
    assert told_apart("us", *twins) == []


def test_few_34_an_ambush_looks_like_the_enemys_plots():
    reserve = side("T-72 T1 enters, T-72 T2 enters, BTR HOME 1001", box="1001-1005", ambush=2)
    table = small("M1 FOE 0103", reserve, BOXES | BLIND, woods="0401 0402 0403 0404 0405").next_turn()
    assert table.decision == "ambush"
    assert table.game.view("us").to_dict()["decision"] in ("observer", "order")
    assert told_apart("us", table, table.copy().do("0905"), table.copy().do("0905", "pass")) == []
    check_moment(table.game, random.Random(0))


def dug_in(counters, **options):
    return small(side(counters, dug_in=True), "T-72 FOE 0903", DUG_IN | options, woods="0202 0204 0802")


def test_few_20_under_double_blind_fog_only_a_seen_units_entrenchment_shows():
    table = dug_in("M1 SEEN 0603, M1 UNSEEN 0204", **BLIND)
    assert table.marked("entrenchment", "us") == {"0603", "0204"}
    assert table.marked("entrenchment", "soviet") == {"0603"}
    check_moment(table.game, random.Random(0))


def test_few_20_entrenchments_do_not_tell_police_from_other_anonymous_counters():
    assert dug_in("M1 Y1 0202, Police COP 0204").marked("entrenchment", "soviet") == set()
    assert dug_in("M1 Y1 0202, dummy 0204").marked("entrenchment", "soviet") == {"0202", "0204"}


def test_few_20_a_position_may_not_hold_the_enemys_secret_entrenchment():
    table = dug_in("M1 UNSEEN 0204", **BLIND)
    position = table.game.view("soviet").to_dict()
    position["markers"] = [{"type": "entrenchment", "hex": "0204", "side": "us", "hidden": True}]
    with pytest.raises(ContentError, match="only that side knows of it"):
        View.from_dict(position, scenario=table.game._battle)


def test_a_flare_among_many_friends_has_a_merit_inside_the_observation_space():
    us = ", ".join(f"M1 T{number} {hex}" for number, hex in enumerate(["0305"] * 4 + ["0405"] * 4))
    table = small(us, "T-72 FOE 1005", DARK).do(*["pass"] * 4).until("us", FIRST).do("flare", "T0")
    assert np.min(table.game.view("us").features().action_rows) == LOWEST == BOUNDS[0]
