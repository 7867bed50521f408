import pytest

from tests.rules.kit import FIRST, LAST, MOVE, battle
from ty_env.content import ContentError
from ty_env.engine.packs.air.flak import chance_of

EYE = "FISTV EYE 0101"
REPLACES = {"air_defence": "replaces"}


def hovering(soviet, hex="0505", options=REPLACES, **terms):
    """The Soviets are about to fire at the US's helicopter."""
    table = battle(f"{EYE}, AH-64 HELO", soviet, dice=[6], options=options, **terms).until("us", MOVE)
    return table.move("HELO", "0105", hex).until("soviet", FIRST, turn=2)


def hind_over(us, hex="2005", options=REPLACES, **terms):
    """The US is about to fire at the Soviets' helicopter."""
    table = battle(us, "BTR CAR 2609, Mi-24 HIND", dice=[6], options=options, **terms).until("soviet", MOVE)
    return table.move("HIND", "2605", hex).until("us", FIRST)


def flying(soviet, options=REPLACES):
    """The A-10 is about to fly east along row 05."""
    table = battle(f"{EYE}, A-10 JET", soviet, dice=[6], options=options)
    return table.until("us", MOVE).do("JET", "0105", "E")


def test_the_chances_of_two_dice():
    throws = [a + b for a in range(1, 7) for b in range(1, 7)]
    for needed in range(14):
        assert chance_of(needed) == pytest.approx(sum(total >= needed for total in throws) / 36)


@pytest.mark.parametrize(
    ("firer", "reach", "needed"),
    [("Soviet infantry", 2, 11), ("T-72", 3, 11), ("ZSU-23-4", 14, 10), ("SA-13", 23, 9)],
)
def test_few_27_each_type_has_a_rating_and_a_range(firer, reach, needed):
    table = hovering(f"{firer} NEAR {2 + reach:02}05, {firer} FAR {3 + reach:02}05", "0205")
    assert table.shots("NEAR") >= {"flak HELO"}
    assert "flak HELO" not in table.shots("FAR")
    for total, expected in ((needed - 1, "unhurt"), (needed, "destroyed")):
        trial = table.copy()
        trial.fire("NEAR flak HELO", dice=[5, total - 5])
        assert trial.state("HELO") == expected


def test_few_27_ratings_replace_other_fire_and_allow_one_roll_a_turn():
    table = hovering("T-72 TANK 0705")
    assert {shot for shot in table.shots("TANK") if "HELO" in shot} == {"flak HELO"}
    table.fire("TANK flak HELO", dice=[1, 1])
    assert table.until("soviet", LAST).shots("TANK") == set()
    assert table.until("us", MOVE).drive("HELO", "E").reactors == set()
    table.stop().until("soviet", FIRST, turn=3)
    assert "flak HELO" in table.shots("TANK")


def test_few_27_an_order_gives_the_chance_of_two_dice():
    table = hovering("SA-13 SAM 2005").do("SAM")
    assert "28%" in table.game.describe(table.game.legal_actions()[-1])


def test_few_27_weather_hides_a_jet_from_guns_but_not_from_missiles():
    table = flying("ZSU-23-4 ZSU 1009, SA-13 SAM 1109", REPLACES | {"weather": "fog"})
    table.flow.shared.visibility = 3
    with table.rolling([4, 4]):
        table.do("pass")
    assert table.state("JET") == "waiting"


def test_few_27_a_unit_may_react_to_a_helicopter():
    table = battle(f"{EYE}, AH-64 HELO", "SA-13 SAM 2005", dice=[6], options=REPLACES).until("us", MOVE)
    table.drive("HELO", "0105").react("SAM", dice=[4, 5])
    assert table.state("HELO") == "destroyed"


def test_few_27_missiles_ignore_the_limit_of_sight_but_not_the_ground():
    soviet = "SA-13 SAM 1705, ZSU-23-4 ZSU 1704, BTR SPY 0507"
    table = hovering(soviet, night=True)
    assert ("flak HELO" in table.shots("SAM"), "flak HELO" in table.shots("ZSU")) == (True, False)
    assert "flak HELO" not in hovering(soviet, woods="1005").shots("SAM")


def test_few_27_every_unit_rolls_once_at_a_jet_as_it_comes_within_range():
    table = flying("T-72 TANK 1005, ZSU-23-4 ZSU 2605, T-72 ASIDE 1009")
    missed, hit = table.copy(), table.copy()
    with missed.rolling([5, 5, 4, 5]):
        missed.do("pass")
    with hit.rolling([5, 5, 5, 5]):
        hit.do("pass")
    assert (missed.state("JET"), hit.state("JET")) == ("waiting", "withdrawn")


def test_few_17_the_fog_m_needs_no_line_of_sight_and_spends_its_missiles():
    table = hind_over("FOG-M FOG 0105, ADATS ADATS 0205, M113 SPY 2001", woods="1005")
    assert "flak HIND" not in table.shots("ADATS")
    empty = table.copy()
    table.fire("FOG flak HIND", dice=[4, 4])
    assert (table.state("HIND"), table["FOG"].missiles_fired) == ("destroyed", 1)
    empty["FOG"].missiles_fired = 12
    assert "flak HIND" not in empty.restored().shots("FOG")


def test_few_17_the_adats_fires_at_air_and_ground_in_one_turn():
    table = hind_over("ADATS ADATS 1205, Vulcan GUN 2204")
    assert table.copy().do("GUN", "flak HIND").decision != "target"
    table.do("ADATS", "flak HIND")
    assert table.options == {"pass", "missile CAR"}


def test_few_17_the_adats_has_eight_missiles_for_air_and_ground_together():
    table = hind_over("ADATS ADATS 1205, Vulcan GUN 2204")
    table["ADATS"].missiles_fired = 7
    assert {"flak HIND", "missile CAR"} <= table.restored().shots("ADATS")
    table["ADATS"].missiles_fired = 8
    assert not {"flak HIND", "missile CAR"} & table.restored().shots("ADATS")


def test_few_17_the_adats_reacts_to_air_and_ground_in_one_phase():
    table = battle("ADATS ADATS 1205", "BTR CAR 2609, Mi-24 HIND", dice=[6], options=REPLACES)
    table.until("soviet", MOVE).drive("HIND", "2605").react("ADATS", dice=[1, 1])
    table.stop().drive("CAR", "W")
    assert table.reactors == {"ADATS"}


def test_few_17_an_adats_that_moved_has_only_its_gun():
    table = hind_over("ADATS ADATS 1205").until("us", MOVE).move("ADATS", "E").until("us", LAST)
    assert "flak HIND" not in table.shots("ADATS")


@pytest.mark.parametrize("faads", [False, True])
def test_few_17_faads_gives_bradleys_and_m1a1s_a_rating(faads):
    table = hind_over("M2 NEAR 1105, M2 FAR 1004, M1A1 TANK 1406", options=REPLACES | {"faads": faads})
    firing = {name for name in ("NEAR", "FAR", "TANK") if "flak HIND" in table.shots(name)}
    assert firing == ({"NEAR", "TANK"} if faads else set())


def test_few_17_an_ah_64_has_one_stinger():
    options = REPLACES | {"faads": True}
    table = battle(f"{EYE}, AH-64 HELO", "BTR CAR 2609, Mi-24 HIND", dice=[6, 6], options=options)
    table.until("soviet", MOVE).move("HIND", "2605", "2005").until("us", MOVE).move("HELO", "0105")
    table.until("us", LAST).fire("HELO flak HIND", dice=[4, 4])
    assert table.state("HIND") == "unhurt"
    assert "flak HIND" not in table.until("us", FIRST, turn=2).shots("HELO")


def test_faads_needs_air_defence():
    with pytest.raises(ContentError, match="needs air_defence"):
        battle(EYE, "BTR CAR 2609", options={"faads": True})


def test_ft_5_the_fv432_gains_an_anti_aircraft_gun_beside_the_base_rules():
    table = hind_over("FV 432 APC 1705, M1 TANK 1806", options={"air_defence": "added"})
    assert "flak HIND" in table.shots("APC")
    assert {shot for shot in table.shots("TANK") if "HIND" in shot} == {"gun HIND"}
    table.fire("APC flak HIND", dice=[5, 6])
    assert table.state("HIND") == "destroyed"


def test_ft_3_the_rapier_fires_only_at_the_air():
    table = hind_over("Rapier SAM 0105, M113 SPY 2509", options={"air_defence": "added"})
    assert table.shots("SAM") == {"flak HIND"}
    table.fire("SAM flak HIND", dice=[4, 4])
    assert table.state("HIND") == "destroyed"
