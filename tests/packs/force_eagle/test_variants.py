"""The variants and time warps, as the records that they give. No game is played."""

from collections import Counter

import pytest

from ty_env import ContentError
from ty_env.content import EIGHT
from ty_env.content.battle import find_sources
from ty_env.content.compile.battle_records import build_records
from ty_env.content.force_eagle.formations import data_file
from ty_env.content.options.choices import chosen

WAR = "force_eagle.h1"
PRICES = {
    **{"U1": 5, "U2": -10, "U3a": -5, "U3b": -3, "U3c": -10, "U4": -10, "U5": -5, "U6": -10, "U7": 5},
    **{"U8": -4, "U10": -5, "U11": -3, "U12a": -3, "U12b": 0},
    **{"S1": -5, "S2": -3, "S3": -10, "S4a": -10, "S4b": -10, "S5": -10, "S6": 0},
}


def sources(scenario=WAR, **options):
    return find_sources(scenario, chosen(options))


def types(found):
    return [Counter(member.type for member in oob.members) for oob in build_records(found).orders_of_battle]


def prices(found):
    outcome = found.scenario.outcome
    return outcome.us.price, outcome.soviet.price


def but_for_its_price(found):
    records = build_records(found)
    return bytes(records.boards.items[0]), bytes(records.openings.items[0])


@pytest.mark.parametrize(("name", "price"), PRICES.items())
def test_few_34_each_variant_has_its_price_and_changes_the_battle(name, price, monkeypatch):
    assert prices(sources(variants=name)) == ((price, 0) if name[0] == "U" else (0, price))
    monkeypatch.setitem(data_file("variants")[name], "points", 0)
    assert but_for_its_price(sources(variants=name)) != but_for_its_price(sources())


def test_few_34_prices_add_up_and_tandem_warheads_cancel_reactive_armours():
    assert prices(sources(variants=["u1", "U6", "S1", "S2"])) == (5 - 10, -5 - 3)
    assert prices(sources(variants="U9, S2, S1")) == (0, -5)


def test_few_34_variants_add_and_remove_forces():
    us, soviet = types(sources())
    less_us, less_soviet = types(sources(variants="U1,U2,U4,U6"))
    assert less_us - us == {"ADATS": 2, "FOG-M": 1}
    assert [(us - less_us)[kind] for kind in ("Ranger", "M1A1", "M2", "US infantry")] == [27, 12, 13, 12]
    assert soviet - less_soviet == {"Mi-24": 6, "SU-25": 2}


def test_few_34_hellfire_replaces_every_tow():
    table = sources(variants="U8").units.types
    assert {table[kind].missile_range for kind in ("M2", "M3 roller", "ITV", "TOW Hmmwv")} == {30}


def test_few_34_a_draw_is_legal_and_follows_its_seed():
    titles = []
    for seed in (*range(4), 0):
        found = sources(variants=f"draw:{seed}:3")
        build_records(found)
        titles.append(found.scenario.title)
    assert len(set(titles)) == 4
    for title in titles:
        names = title.partition("(")[2].rstrip(")").split(", ")
        assert [name[0] for name in names] == list("UUUSSS")
        assert "S6" not in names
        assert sources(variants=names).scenario.title == title


@pytest.mark.parametrize(
    ("scenario", "variants", "message"),
    [
        (WAR, "U9", "U9 needs S2"),
        (WAR, "U8,U12b", "U8 does not go with U12b"),
        (WAR, "S4a,S4b", "does not go with"),
        (WAR, "U13", "there is no 'U13'"),
        (WAR, "draw", "needs a seed"),
        ("force_eagle.n1", "U3a", "out of range"),
        ("force_eagle.t1", "U1", "needs a scenario with Ranger"),
        ("force_eagle.t7", "U1", "other forces too"),
        ("force_eagle.h7", "U5", "gas_used"),
        ("first_blood", "S1", "force_eagle.h1"),
    ],
)
def test_few_34_an_illegal_choice_is_refused_with_the_reason(scenario, variants, message):
    with pytest.raises(ContentError, match=message):
        sources(scenario, variants=variants)


@pytest.mark.parametrize("host", EIGHT)
def test_few_37_each_time_warp_joins_each_printed_scenario(host):
    plain = sources(host)
    before = types(plain)
    for warp, us, soviet in (
        ("W1", {"M1A1": 23}, {}),
        ("W2", {"T-80": 29}, {"T-80": 29}),
        ("W3", {"M2": 13}, {}),
    ):
        found = sources(host, time_warp=warp)
        assert found.scenario.victory == plain.scenario.victory
        for old, new, arrivals in zip(before, types(found), (us, soviet), strict=True):
            assert not old - new
            assert arrivals.items() <= (new - old).items()
            assert bool(new - old) == bool(arrivals)


def test_few_37_the_visitors_guns_keep_a_stock_apart_from_the_hosts():
    park = sources("langen_gap", time_warp="W1").scenario.us.park
    assert {name: guns.salvoes.he for name, guns in park.items()} == {
        "Field guns": 15,
        "Visiting 105mm": 45,
        "Visiting 155mm": 18,
        "Visiting MLRS": 0,
    }


@pytest.mark.parametrize(
    ("host", "warp", "message"),
    [
        ("generated.small.1", "W1", "bought"),
        (WAR, "W2", "would pass the limit"),
        ("first_blood", "W4", "no 'W4'"),
    ],
)
def test_few_37_a_host_that_cannot_take_it_is_refused(host, warp, message):
    with pytest.raises(ContentError, match=message):
        sources(host, time_warp=warp)
