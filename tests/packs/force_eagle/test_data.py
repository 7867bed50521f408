"""Force Eagle's order of battle, maps and scenarios against the source's figures. No game is played."""

from collections import Counter

import pytest

import ty_env
from ty_env.content.battle import find_sources
from ty_env.content.compile.battle_records import build_records
from ty_env.content.force_eagle.formations import formations

NAMES = [
    *(f"{series}{n}" for series, last in (("t", 8), ("h", 9), ("c", 6)) for n in range(1, last + 1)),
    *("n1", "n2", "n3", "n3b", "n4", "n5"),
]


def tally(name):
    return {kind: len(ids) for kind, ids in formations()[name].items()}


def musters(name):
    records = build_records(find_sources(f"force_eagle.{name}", {}))
    return [
        Counter(m.type for m in oob.members if m.category != "aircraft") for oob in records.orders_of_battle
    ]


def test_the_29_scenarios_are_listed():
    assert [id for id in ty_env.scenarios() if id.startswith("force_eagle.")] == [
        f"force_eagle.{name}" for name in NAMES
    ]


def test_few_15_the_task_force_adds_up_to_the_sources():
    assert tally("Task Force Eagle") == {
        "M1A1": (1 + 4 + 3 + 3) + (2 + 4 + 3 + 3),
        "M2": 2 + 13 + 13,
        "US infantry": 3 + 11 + 12,
        "ITV": 11,
        "M3 roller": 3,
        "Mortar carrier": 6,
        "AVLB": 1,
        "Stinger": 3,
        "Towed 20mm": 2,
        "Hmmwv": 3,
        "AH-64": 6,
        "UH-60": 6,
    }
    assert sum(tally("Task Force Eagle").values()) == 118
    assert tally("FAADS") == {"ADATS": 2, "FOG-M": 1}


def test_few_15_the_rangers_and_police_have_three_squads_for_each_platoon():
    assert tally("Rangers") == {
        "Ranger": 3 * 9,
        "90mm team": 3,
        "60mm mortar": 3,
        "81mm mortar": 1,
        "TOW Hmmwv": 4,
        "Stinger": 3,
        "Motorcycle": 1,
    }
    assert tally("Border police") == {"Police": 3 * 2, "Truck": 1}


def test_few_15_the_assistance_group_adds_up_to_the_sources():
    squads = {"1/1": 9, "2/1": 7, "3/1": 5, "1/2": 6, "2/2": 7, "3/2": 5}
    for company, count in squads.items():
        assert tally(company) == {"BMP-2": 2 + count, "Soviet infantry": count, "MG team": 2}
    assert [tally(f"{company}/T") for company in "123"] == [{"T-80": 9}, {"T-80": 10}, {"T-80": 10}]
    assert tally("Recon") == {"BMP-2": 3, "BRDM-2": 4}
    assert tally("AA") == {"BTR": 3, "SA-13": 4, "ZSU-23-4": 4}
    assets = {"AGS-17": 1, "Sagger team": 4, "120mm mortar": 1, "BTR": 4}
    assert (tally("MRB1 assets"), tally("MRB2 assets")) == (assets | {"BMP-2": 1}, assets)
    assert sum(tally("Assistance Group").values()) == 176


def test_few_15_the_long_game_fields_every_unit_once():
    us, soviet = musters("h1")
    assert us == Counter(tally("Task Force Eagle")) + Counter(tally("Rangers"))
    assert soviet == Counter(tally("Assistance Group")) + Counter(tally("Border police"))


@pytest.mark.parametrize("name", ["c4", "c5", "c6", "n1", "n2", "n3", "n3b"])
def test_the_whole_group_comes_where_the_source_sends_it(name):
    assert musters(name)[1] == tally("Assistance Group")


@pytest.mark.parametrize(
    ("name", "side", "counts"),
    [
        ("h5", 1, {"BMP-2": (9 - 2) + (7 - 3), "Soviet infantry": (7 - 1) + 5, "Police": 3, "T-80": 4}),
        ("h6", 1, {"BMP-2": (7 - 5) + (9 - 6), "Soviet infantry": (5 - 2) + (7 - 3), "MG team": 3}),
        ("h8", 0, {"M1A1": 7, "M2": 15, "US infantry": 11, "ITV": 11, "Stinger": 3, "Hmmwv": 2, "AH-64": 2}),
        ("h9", 0, {"M1A1": 7, "M2": 14, "US infantry": 11, "Towed 20mm": 2, "Mortar carrier": 6}),
        ("c1", 0, {"ITV": 3, "AH-64": 3, "Stinger": 2, "Hmmwv": 2, "Towed 20mm": 1}),
    ],
)
def test_reduced_forces_have_the_sources_counts(name, side, counts):
    found = musters(name)[side]
    assert {kind: found[kind] for kind in counts} == counts


def test_places_lie_where_the_source_puts_them_at_four_sevenths():
    ground = find_sources("force_eagle.h1", {}).map
    assert (ground.width, ground.height) == (20, 61)
    for place, (row, hex) in {
        "border station": (13, 20),
        "irgun daror": (56, 16),
        "hill 116": (93, 13),
    }.items():
        assert round((row - 1) * 4 / 7) * 20 + round((hex - 1) * 4 / 7) in ground.places[place].hexes


@pytest.mark.parametrize(("name", "ends"), [("h1", ("area 1", "area 4")), ("n1", ("area 2", "hex b"))])
def test_a_road_joins_the_ends_of_each_map(name, ends):
    ground = find_sources(f"force_eagle.{name}", {}).map
    first, last = (next(hex for hex in ground.places[end].hexes if ground.roads[hex]) for end in ends)
    assert last in ground.patch(first, lambda hex: ground.roads[hex] != 0)


@pytest.mark.parametrize(
    ("name", "hours"),
    [
        ("t1", 10),
        ("h1", 24 + 18),
        ("h2", 6),
        ("h3", 8),
        ("h8", 24 + 4),
        ("c3", 24 + 3),
        ("n1", 24),
        ("n4", 10),
    ],
)
def test_the_last_turn_starts_at_the_sources_hour(name, hours):
    board = build_records(find_sources(f"force_eagle.{name}", {})).boards.items[0]
    assert board.terms.minute_of[board.turns] == 60 * hours


def fielded(name):
    """The units of both sides, as (member, kind, whether it must enter)."""
    records = build_records(find_sources(f"force_eagle.{name}", {}))
    for oob, army in zip(records.orders_of_battle, records.board.armies, strict=True):
        for row, member in enumerate(oob.members):
            yield member, records.board.kinds[army.pool[row].kind], army.must_enter[row]


COMPELLED = {
    "c1": {"team", "companies", "support", "Hind"},
    "c2": {"team"},
    "n3": {"scouts"},
    "n3b": {"scouts"},
    "n4": {"raiders", "helicopters"},
    "n5": {"companies", "trains", "helicopters", "tanks", "main body", "Hind"},
}


@pytest.mark.parametrize("name", [*COMPELLED, "c4", "n1"])
def test_few_3_a_force_must_enter_where_the_source_says_that_it_does_and_not_where_it_may(name):
    assert {member.force for member, _, must in fielded(name) if must} == COMPELLED.get(name, set())


def test_few_21_the_polices_truck_keeps_to_the_station_too():
    assert {kind.gear.police for member, kind, _ in fielded("h4") if member.force == "police"} == {True}


def test_few_12_the_scouts_roller_carries_a_squad():
    assert {kind.carrier for member, kind, _ in fielded("h4") if member.type.startswith("M3")} == {True}
