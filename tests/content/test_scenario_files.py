import pytest

from ty_env.content import ContentError, battle_from_document
from ty_env.content.forces.formations import labels
from ty_env.content.maps.zones import Zones
from ty_env.engine.records.codes import Status


def us(**main):
    return {"us": {"forces": {"main": main}}}


@pytest.mark.parametrize(
    ("zone", "hexes"),
    [
        ("dorf", "0202 0302"),
        ("within 1 of Hill 2", "0603 0703 0504 0604 0704 0605 0705"),
        ("1-1 hexes from 0101", "0201 0102"),
        ("9 or more from 0101", "0804 0805 0706 0806"),
        ("north edge and within 2 of east edge", "0701 0801"),
        ("north edge and 7 or more from (west edge and north half)", "0701 0801"),
        ("south edge and west of (Hill 1 or Hill 2)", "0106 0206"),
        ("south edge except east half", "0106 0206 0306 0406"),
        ("cover and not town", "0602"),
        ("east edge of 0101 to 0302", "0301 0302"),
        ("0101, 0806 or woods and level 1", "0101 0806"),
    ],
)
def test_zones(skirmish, zone, hexes):
    ground = skirmish().map
    assert " ".join(map(ground.label, sorted(Zones(ground, "test").read(zone, ())))) == hexes


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("y66, Y21 - Y23", ["Y66", "Y21", "Y22", "Y23"]),
        ("001 301 to 312", ["001", "301", "311", "312"]),
        ("541-542 A09-A10", ["541", "542", "A09", "A10"]),
        ("2", ["", ""]),
    ],
)
def test_ids_ranges_and_counts(text, ids):
    assert labels(text, "test", ()) == ids


def test_counted_units_get_ids_and_mounted_troops_take_any_carrier(skirmish, rows):
    force = rows(skirmish(**us(units={"M113": 2, "US infantry": "U01"}, loading="mounted")), "us")
    troop = force.get("US infantry", "U01")
    assert force.ids("M113") == ["U02", "U03"]
    assert (troop.status, force.id(force.units[troop.partner])) == (Status.RIDING, "U02")


def test_a_scenario_without_a_goal_text_gets_one(skirmish):
    assert skirmish().goal == "The Soviet side must clear [Dorf] at the end of 10 turns."


def test_a_new_type_has_the_sights_of_the_side_that_fields_it(skirmish):
    battle = skirmish(unit_types={"Cart": {"defense": 1, "movement": 2}}, **us(units={"Cart": 1}))
    assert battle.board.kinds[battle.kind_names.index("Cart")].thermal
    assert battle.kind_names[-1] == "dummy"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"trns": 5}, "trns: unknown key; did you mean 'turns'"),
        ({"turns": True}, "turns: expected a number, not true"),
        ({"turns": 201}, "less than or equal to 200"),
        ({"version": 2}, "reads version 1, not 2"),
        ({"attacker": None}, "attacker: missing"),
        ({"victory": None}, "nobody can win"),
        ({"title": "\x1b[2J"}, "control character"),
        ({"map": "map 7"}, "map: there is no map 7"),
        ({"map": [["map 1", "map 2", "map 3", "map 4", "map 1"]]}, "at most 3,072 hexes"),
        (us(set_up="0907"), "us.forces.main.set_up: hex 0907 is off the map; choose one from 0101 to 0806"),
        (us(set_up=101), "'101' is not a hex"),
        (us(set_up="within 2 of Dorff"), "did you mean 'Dorf'"),
        (us(set_up="within two of Dorf"), "expected a number"),
        (us(set_up="(Dorf"), r"expected '\)' at the end"),
        (us(set_up="Dorf woods"), "expected 'and', 'or' or 'except' before 'woods'"),
        (us(set_up="Dorf and woods"), "holds no hex"),
        (us(set_up="(" * 900), "past the limits"),
        (us(enter="Dorf"), "touches no edge"),
        (us(enter="west edge", dummies=1), "dummies cannot enter"),
        (us(enter="west edge", set_up="Dorf"), "a force that enters takes no set_up"),
        (us(units={"M1": 9}, set_up="Dorf"), "overfull: 9 vehicles must set up in 2 hexes"),
        (us(units={"M11": 1}), "units.M11: no unit type 'M11'; did you mean"),
        (us(units={"M1": "1-4"}), "'1-4' is not a range of IDs"),
        (us(units={"M1": "Y24-Y21"}), "not a range of IDs"),
        (us(units={"M1": "Y21 Y21"}), "the ID Y21 is used twice"),
        (us(units={"M1": "A000-A999"}), "limit of 192"),
        (us(units={"M1": 99, "M3": 99}), "limit of 192"),
        (us(units={"M1": None, "AH-64": 1}), "no ground unit"),
        (us(units={"US infantry": "Y11"}, loading="mounted"), "Y11 has no carrier"),
        (us(formations="Scout platon"), "did you mean 'Scout platoon'"),
        (us(formations="Scout platoon", without="S09"), "hold no 'S09'"),
        (us(draw=2), "draws 2 of 1 lots"),
        (us(at_least=[{"counters": 2, "in": "Dorf"}]), "asks for 2 counters of a force of 1"),
        (us(at_least=[{"counters": 1, "in": "woods"}]), r"at_least\[1\].in: too few of its hexes"),
        (us(units={"M1": 3}, random_groups={"size": 1, "gap": 20}), "no room for its groups"),
        ({"us": {"leaders": {"platoon": "Y22"}}}, "no ground unit has the ID Y22; did you mean 'Y21'"),
        ({"soviet": {"leaders": {"platoon": 111}}}, "no such leaders; use battalion, company"),
        ({"us": {"morale": {"hesitation": 3, "break": 6}}}, "less than `hesitation`"),
        ({"us": {"morale": {"hesitation": 7, "break": 6}}}, "hesitation is above break"),
        ({"us": {"artillery": {"salvoes": {"HE": 2}}}}, "no unit can observe"),
        ({"us": {"secret_edge": "north"}}, "must be able to use the north edge"),
        ({"us": {"set_up": "Dorf", "works": {"ditches": 3}}}, "3 works do not fit"),
        (
            {"us": {"set_up": "0101"}, "soviet": {"set_up": "0101"}},
            "soviet.forces.main.set_up: .* may take 1",
        ),
        (
            {"victory": {"goals": [{"clear": "Dorf", "hold": "Dorf"}]}},
            r"goals\[1\]: a goal needs exactly one",
        ),
        ({"victory": {"goals": [{"clear": "Dorf", "units": 2}]}}, "units does not go with clear"),
        ({"victory": {"demolition": {"at": "Dorf", "by": "Y21"}}}, "holds 2 hexes"),
        ({"victory": {"demolition": {"at": "0101", "by": "Y99"}}}, "the defender has no ground unit Y99"),
        ({"unit_types": {"M1": {"missile": 9}}}, "unit_types.M1: a missile needs a missile_range"),
        ({"unit_types": {"Chieftan": {"gun": 9, "gun_range": 9}}}, "did you mean 'Chieftain'"),
        ({"unit_types": {"T-72": {"like": "T-72-PT"}}}, "in a loop"),
        ({"unit_types": {"Dummy": {"like": "M1"}}}, "cannot be called"),
        ({"unit_types": {f"Type {n}": {"like": "M1"} for n in range(70)}}, "limit of 119"),
        ({"combat_rows": {"3": "X X X"}}, "combat_rows.3: 3 results, not 9"),
    ],
)
def test_a_fault_is_told_with_its_place_and_fix(skirmish, changes, message):
    with pytest.raises(ContentError, match=message):
        skirmish(**changes)


def test_a_place_named_after_a_compass_point_leaves_the_halves_alone():
    battle = battle_from_document(
        {
            "map": {"terrain": "T . . .\n . . . .\n", "towns": {"East": "0101"}},
            "attacker": "soviet",
            "turns": 1,
            "us": {"forces": {"all": {"units": {"M1": 1}, "set_up": "East"}}},
            "soviet": {"forces": {"all": {"units": {"T-72": 1}, "set_up": "east half"}}},
            "victory": {"goals": [{"clear": "East"}]},
        }
    )
    us, soviet = (army.pool[0].zone for army in battle.board.armies)
    assert (battle.board.zone_sizes[us], battle.board.zone_sizes[soviet]) == (1, 4)
