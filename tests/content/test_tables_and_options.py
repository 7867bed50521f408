from itertools import pairwise

import pytest

from ty_env.content import ContentError, load_battle, load_tables, names_files
from ty_env.content.units.unit_table import shipped_units
from ty_env.content.units.unit_types import ORIGINS
from ty_env.engine.records.codes import Category, Fog, Reaction, Result, Salvo


def kind(name, **options):
    tables = load_tables(options=options)
    return tables.board.kinds[tables.kind(name)]


def having(trait):
    return {name for name, values in shipped_units().types.items() if trait in values.traits}


def test_unit_1_classes():
    classes = {
        "M113": "VEHICLE",
        "AT-4": "TROOP",
        "Grenade launcher": "TROOP",
        "Mi-24": "HELICOPTER",
        "A-10": "AIRCRAFT",
    }
    assert {name: Category(kind(name).category).name for name in classes} == classes


def test_unit_2_counters_have_their_factors_and_bracketed_guns_harm_only_troops():
    m3 = kind("M3")
    assert (m3.gun, m3.gun_range, m3.missile, m3.missile_range, m3.defense, m3.movement) == (
        2,
        4,
        24,
        20,
        2,
        6,
    )
    assert m3.restricted
    bracketed = {name for name, values in shipped_units().types.items() if values.troops_only}
    assert bracketed == {"Fuchs", "FV 432", "Spartan", "VAB"}


def test_unit_3_errata():
    bmp = kind("BMP-2")
    assert (bmp.gun, bmp.gun_range, bmp.missile, bmp.missile_range) == (2, 4, 24, 20)
    assert (kind("US infantry").defense, kind("Bannon").defense) == (3, 1)
    assert shipped_units().values("BMP-2")["missile"] == (24, "errata")


def test_rul_1_tanks_and_carriers():
    assert {"M1", "T-62", "T-72", "T-72-PT", "T-72 reactive", "Leopard II"} <= having("tank")
    assert having("tank").isdisjoint({"MTU", "ZSU-23-4", "M3"})
    assert {"BMP-1", "BMP-2", "BTR", "M113", "Marder"} <= having("carrier")
    assert "M3" not in having("carrier")
    tables = load_tables()
    assert tables.kind("BTR-60") == tables.kind("btr 70") == tables.kind("BTR")


def test_listed_sights_override_the_nations():
    thermal = {
        "M1": True,
        "T-72": False,
        "Jaguar 2": True,
        "Leopard II": False,
        "AVLB": True,
        "AMX-10RC": False,
    }
    assert {name: kind(name).thermal for name in thermal} == thermal


def test_every_shipped_value_has_an_origin():
    table = shipped_units()
    described = {"nation", "category", "traits", "also_called"}
    origins = {
        origin
        for name in table.types
        for key, (_, origin) in table.values(name).items()
        if key not in described
    }
    assert origins == set(ORIGINS)
    assert len(table.types) == 58


def test_the_combat_table_is_monotone_and_has_the_stated_kills():
    table = [row[:] for row in load_tables().board.table]
    assert [column.count(Result.X) for column in zip(*table, strict=True)] == [0, 0, 1, 2, 2, 3, 3, 4, 5]
    assert [6 - column.count(Result.MISS) for column in zip(*table, strict=True)] == [
        1,
        2,
        3,
        3,
        4,
        4,
        5,
        5,
        6,
    ]
    assert all(row == sorted(row) for row in table)
    assert all(a >= b for upper, lower in pairwise(table) for a, b in zip(upper, lower, strict=True))


def test_t72_restricted_covers_every_t72():
    names = ("T-72", "T-72-PT", "T-72 reactive", "T-62")
    assert [kind(name).restricted for name in names] == [False] * 4
    assert [kind(name, t72_restricted=True).restricted for name in names] == [True, True, True, False]


def test_options_are_taken_as_a_command_line_gives_them():
    given = {
        "Fog": "Double-Blind",
        "command-control": "true",
        "half_range_is_close": "OFF",
        "reaction": "any",
    }
    battle = load_battle(1, options=given | {"weak_shots": "1"})
    options = battle.board.options
    assert (options.fog, options.reaction) == (Fog.DOUBLE_BLIND, Reaction.ANY)
    assert (options.command_control, options.half_range_is_close, options.weak_shots) == (True, False, True)
    assert battle.chosen_options["fog"] == battle.options["fog"] == "double_blind"
    assert battle.shipped
    assert battle.data_hash != load_battle(1).data_hash


def test_an_option_at_its_default_keeps_the_hash():
    assert load_battle(1, options={"fog": "table"}).data_hash == load_battle(1).data_hash


def test_copperhead_off_empties_its_stock():
    assert load_battle(8, options={"copperhead": False}).opening.sides[0].orders.stock[Salvo.COPPERHEAD] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"options": {"fogg": "none"}}, "options: fogg: unknown key; did you mean 'fog'"),
        ({"options": {"fog": "thick"}}, "expected 'table', 'double_blind' or 'none', not 'thick'"),
        ({"options": {"bannon": "maybe"}}, "bannon: expected a valid boolean, not 'maybe'"),
        ({"options": "fog=none"}, "expected `key: value` pairs"),
        ({"options": {"unit_table": "~nobody-here/units.csv"}}, "units.csv: cannot be read"),
        ({"packs": ["fire"]}, "no rule pack 'fire'"),
        ({"scenario": "first_blod"}, "did you mean 'first_blood'"),
        ({"scenario": "warthogs.air_defence"}, "did you mean 'warthogs.air_defense'"),
        ({"scenario": 9}, "no scenario '9'"),
        ({"scenario": None}, "an id, a number or a path"),
        ({"scenario": "x" * 5000}, "no scenario"),
        ({"scenario": "gone\0.yaml"}, "cannot be read"),
        ({"scenario": "generated.huge.1"}, "no size 'huge'"),
        ({"scenario": "generated.small.-1"}, "as in generated.small.7"),
    ],
)
def test_bad_arguments_are_refused_with_the_fix(arguments, message):
    with pytest.raises(ContentError, match=message):
        load_battle(**{"scenario": 1} | arguments)


def test_a_misspelt_type_gets_a_suggestion():
    with pytest.raises(ContentError, match="did you mean 'Chieftain'"):
        load_tables().kind("Chieftan")


def test_names_files():
    assert names_files({"Unit Table": "mine.csv"})
    assert not names_files({"fog": "none"})
