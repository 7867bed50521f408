"""The packs' unit types, sheet and formations."""

from collections import Counter

import pytest

import ty_env
from ty_env.content import ContentError, load_tables
from ty_env.content.assembly import assemble
from ty_env.content.compile.battle_records import build_records
from ty_env.content.forces.formations import shipped_formations
from ty_env.content.units.pack_units import pack_units
from ty_env.content.units.unit_table import shipped_units
from ty_env.content.units.unit_types import ORIGINS, TYPE_KEYS

OPEN = {"unit_roster": "extended"}
SHEET = {
    "M1A1": "12/10/10/8",
    "M1": "10/10/10/8",
    "M60": "8/10/6/6",
    "M48": "7/10/5/6",
    "M2": "2/8/2/6 m24/20 R",
    "M3": "2/8/2/6 m24/20 R",
    "M113": "1/4/1/5",
    "ITV": "0/0/1/6 m24/20 R",
    "US infantry": "2/2/3/1 m18/5 R",
    "AH-64": "2/6/0/0 m26/30",
    "T-80": "10/16/7/6 m15/20 R",
    "T-72": "10/8/6/6 R",
    "T-62": "8/6/4/6",
    "T-55": "6/5/4/6",
    "BMP-2": "3/8/1/6 m22/20 R",
    "BMP-1": "3/4/1/6 m12/16 R",
    "BTR-70": "1/8/1/6",
    "BRDM-2": "1/8/1/7",
    "BRDM-AT": "0/0/1/7 m22/20 R",
    "Soviet infantry": "2/2/3/1 m18/10 R",
}


def ratings(names, options=OPEN):
    tables = load_tables(options=options, types=list(names))
    kinds = {name: tables.board.kinds[tables.kind(name)] for name in names}
    return {
        name: f"{kind.gun}/{kind.gun_range}/{kind.defense}/{kind.movement}"
        + f" m{kind.missile}/{kind.missile_range}" * bool(kind.missile)
        + " R" * kind.restricted
        for name, kind in kinds.items()
    }


def sources(force, options=OPEN, **terms):
    scenario = {
        "map": {"terrain": "......\n" * 4},
        "attacker": "soviet",
        "us": {"forces": {"all": force}},
        "soviet": {"forces": {"tanks": {"units": {"T-72": 1}}}},
        "victory": {"goals": [{"hold": "0101"}]},
    }
    return assemble("custom", scenario | terms, "test", None, options)


def fielded(formation):
    return Counter(
        m.type for m in build_records(sources({"formations": [formation]})).orders_of_battle[0].members
    )


def test_house_9_the_sheet_replaces_the_units_values():
    assert ratings(SHEET, {"unit_roster": "house"}) == SHEET
    assert ty_env.odds("BMP-2", "M113", 12) is None
    assert ty_env.odds("BMP-2", "M113", 12, options={"unit_roster": "house"}).column == "3-2"


def test_ff_1_the_added_light_vehicles_have_a_carriers_armour():
    light = {
        "PT-76": "3/4/1/5",
        "BRDM-2": "1/4/1/7",
        "ASU-85": "6/8/1/5",
        "BMD": "3/4/1/6 m12/16 R",
        "ZSU": "2/4/1/6",
        "BTR-60": "1/4/1/6",
        "Vulcan": "2/4/1/5",
        "M551": "6/5/1/7 m18/15 R",
    }
    assert ratings(light) == light


def test_ff_33_a_platoon_is_three_squads_and_its_weapon_teams():
    assert fielded("US mechanised platoon") == {"M113": 4, "US infantry": 3, "MG team": 1}
    assert fielded("US light platoon") == {"US rifle squad": 3, "MG team": 2, "Dragon team": 3}
    assert fielded("US airborne platoon") == {"US rifle squad": 3, "MG team": 2, "Dragon team": 2}
    assert fielded("Soviet motor rifle platoon") == {"BMP-1": 3, "Soviet infantry": 3}
    assert fielded("Soviet airborne platoon") == {"BMD": 3, "BMD squad": 3}
    assert ratings(["BMD squad"]) == {"BMD squad": "2/2/2/1"}


def test_ff_34_engineers_are_infantry_with_no_missile_and_the_soviets_ride_trucks():
    assert fielded("US engineer platoon") == {"M113": 3, "US engineers": 3}
    assert fielded("Soviet engineer platoon") == {"Truck": 3, "Soviet engineers": 3}
    assert set(ratings(["US engineers", "Soviet engineers"]).values()) == {"2/2/3/1"}
    sappers = {name for name, kind in pack_units().types.items() if kind.gear.sapper}
    assert {"US engineers", "Soviet engineers"} <= sappers
    assert "US rifle squad" not in sappers


def test_ff_37_the_five_reconnaissance_platoons():
    dismounts = {"M113": 2, "MG team": 2, "Dragon team": 1}
    assert fielded("Cavalry platoon") == {"M551": 6} | dismounts
    assert fielded("Old cavalry platoon") == {"M551": 3, "M114": 4} | dismounts
    assert fielded("Battalion scout platoon") == {"M150": 4, "M113": 6, "MG team": 4, "Dragon team": 4}
    assert fielded("Old battalion scout platoon") == {"M114": 12}
    assert fielded("Soviet reconnaissance platoon") == {"PT-76": 3, "BRDM-2": 4}


def test_ft_3_the_expansions_types_and_their_formations():
    added = {
        "T-72A": "10/8/6/6",
        "T-80U": "10/8/7/6 m20/20 R",
        "T-55AD": "8/6/4/6 m15/20 R",
        "Leopard 1A5": "10/10/2/7",
        "Merkava 2": "10/10/8/5",
        "AGS-17": "4/8/3/1 R",
        "RPG-7V": "3/1/2/1",
        "RPG-7VL": "4/1/2/1",
        "Carl Gustav": "0/0/2/1 m12/3 R",
        "MILAN 2T": "0/0/2/1 m24/10 R",
    }
    assert ratings(added) == added
    assert fielded("British mechanised platoon") == {"FV 432": 4, "British infantry": 3, "Carl Gustav": 1}
    assert fielded("Soviet weapons platoon") == {"BTR": 3, "AGS-17": 1, "RPG-7V": 1, "RPG-7VL": 1}


def test_every_formation_of_the_packs_can_be_fielded():
    for name, units in shipped_formations().items():
        assert fielded(name).keys() >= units.keys()


def test_the_packs_leave_the_shipped_values_alone_and_mark_their_own():
    for name, kind in shipped_units().types.items():
        assert pack_units().types[name].model_dump(exclude={"gear"}) == kind.model_dump(exclude={"gear"})
    for name in pack_units().spare:
        values = pack_units().values(name)
        assert {values[key][1] for key in ("gun", "missile", "defense", "movement") if key in values} <= {
            *ORIGINS
        }


def test_a_battle_holds_only_the_added_types_that_it_or_their_gear_names():
    table = sources({"units": {"sheridan": 1}}).units
    named = {other for name in table.stated for other in table.named_by(name)}
    assert table.stated.keys() - shipped_units().stated.keys() == {"M551"} | (named & pack_units().spare)
    assert table.types["M551"] == pack_units().types["M551"]


def test_gear_that_names_a_type_holds_its_place_on_the_board():
    force, key = {"units": {"M1": 1}}, TYPE_KEYS[0]
    found = sources(force, unit_types={"M1": {"gear": {key: "jeep"}}})
    kind = build_records(found).boards.items[0].kinds[found.units.names.index("M1")]
    assert found.units.names[getattr(kind.gear, key) - 1] == "Jeep"
    with pytest.raises(ContentError, match="gear names no unit type 'Jepe'; did you mean 'Jeep'"):
        sources(force, unit_types={"M1": {"gear": {key: "Jepe"}}})


def test_gear_merges_key_by_key_and_passes_to_like_types():
    changes = {"M3": {"gear": {"sapper": True}}, "M2": {"gear": {"gas_proof": False}}}
    table = sources({"units": {"M2": 1}}, unit_types=changes).units
    expected = pack_units().types["M2"].gear.model_dump() | {"sapper": True, "gas_proof": False}
    assert table.types["M2"].gear.model_dump() == expected
    assert table.types["M3"].gear.gas_proof


def test_an_added_type_needs_a_pack_and_the_error_says_so():
    with pytest.raises(ContentError, match=r"'M551' comes with the rule packs; .*unit_roster=extended"):
        ty_env.odds("M551", "T-72", 3)
    assert ty_env.odds("M551", "T-72", 3, options=OPEN).column == "1-1"


def test_more_types_than_a_board_holds_are_refused():
    half = sorted(name for name in pack_units().spare if not pack_units().types[name].gear.detached)
    forces = {"units": dict.fromkeys(half[:40], 1), "formations": ["rest"]}
    with pytest.raises(ContentError, match="more unit types than the limit of 119"):
        build_records(sources(forces, formations={"rest": dict.fromkeys(half[40:], 1)}))
