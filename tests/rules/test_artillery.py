import pytest

from tests.rules.kit import ARTILLERY, FIRST, LAST, MOVE, battle, side

STOCK = dict.fromkeys(("HE", "ICMDP", "smoke", "FASCAM", "chemical", "Copperhead"), 4)


def guns(soviet, us="FISTV EYE 0305", batteries=1, stock=STOCK, limit=None, **terms):
    artillery = {"batteries": batteries, "salvoes": stock, "limit": limit}
    us = side(us, artillery=artillery, leaders=terms.pop("leaders", {}))
    return battle(us, soviet, **{"options": {"copperhead": True}} | terms)


def landing(soviet, hex="1005", **terms):
    return guns(soviet, **terms).do("EYE", hex).until(None, ARTILLERY)


def designated(soviet="T-72 FOE 1005", **terms):
    return guns(soviet, **terms).do("EYE", "1005", "gun FOE")


@pytest.mark.parametrize("batteries", [1, 2])
def test_arty_1_one_mission_for_each_battery(batteries):
    table = guns("T-72 FOE 2005", "FISTV EYE 0305, FISTV TWO 0307, FISTV THREE 0309", batteries).do(
        "EYE", "1005"
    )
    assert table.decision == ("observer" if batteries == 2 else "order")
    assert table.next_turn().decision == "observer"


def test_arty_2_a_plot_is_secret_and_lands_after_both_player_turns():
    table = guns("T-72 FOE 1105").do("EYE", "1005")
    assert [table.game.view(name)._record.sides[0].plot_count for name in ("us", "soviet")] == [1, 0]
    table.until("soviet", MOVE).move("FOE", "W").until("us", MOVE)
    assert table.until(None, ARTILLERY).shell("he", dice=[1]) == ["1-3"]
    assert table.state("FOE") == "damaged"


def test_arty_3_and_rul_33_one_salvo_is_compulsory_and_three_of_any_types_the_most():
    table = landing("T-72 FOE 1005, T-72 ALSO 1005 E")
    assert table.options == {"he", "icmdp", "smoke", "fascam", "chemical"}
    assert table.shell("he", dice=[6, 6]) == ["1-3", "1-3"]
    assert "pass" in table.options
    table.shell("icmdp", "smoke", dice=[6, 6])
    assert table.flow.turn == 2


def test_arty_4_stocks_by_type_and_a_cap_on_all():
    table = landing("T-72 FOE 2005", stock={"HE": 1, "smoke": 5}, limit=2)
    assert table.do("he").options == {"pass", "smoke"}
    assert (table.do("smoke").flow.turn, table.decision) == (2, "order")


@pytest.mark.parametrize(
    ("ground", "troops"), [({}, "1-1"), ({"woods": "1005"}, "1-2"), ({"town": "1005"}, "1-3")]
)
def test_arty_5_he_hits_one_hex(ground, troops):
    table = landing("T-72 FOE 1005, Soviet infantry SQUAD 1005, T-72 BESIDE 1105", **ground)
    assert sorted(table.shell("he", dice=[6, 6])) == sorted(["1-3", troops])


def test_arty_6_icmdp_hits_seven_hexes_and_spares_cover():
    soviet = "T-72 FOE 1005, Soviet infantry SQUAD 1105, T-72 OUT 1205, T-72 WOOD 1004, BTR TOWN 1006"
    assert landing(soviet, woods="1004", town="1006").shell("icmdp", dice=[6, 6]) == ["1-1", "2-1"]


def test_rul_32_entrenched_units_are_immune_to_icmdp():
    soviet = side(
        "T-72 DUG 1005, Soviet infantry DITCH 1105, T-72 OPEN 1004", entrenchments="1005", ditches="1105"
    )
    table = landing(soviet)
    assert table.shell("icmdp", dice=[1]) == ["1-1"]
    assert table.state("OPEN") == "destroyed"


def test_arty_7_shells_hit_friends_but_never_air_units():
    table = guns("Mi-24 HELO", "FISTV EYE 0305, M1 FRIEND 1005", dice=[6]).do("EYE", "1005")
    table.until("soviet", MOVE).drive("HELO", "2605", "1005").stop().until(None, ARTILLERY)
    table.shell("icmdp", dice=[1])
    assert (table.state("FRIEND"), table.state("HELO"), table.at("HELO")) == ("destroyed", "unhurt", "1005")


@pytest.mark.parametrize(
    ("salvoes", "column"),
    [("he pass", None), ("smoke chemical pass", None), ("he icmdp smoke", "1-1"), ("icmdp he pass", "1-3")],
)
def test_arty_8_and_rul_35_two_salvoes_leave_a_barrage_of_the_last_shell_for_a_turn(salvoes, column):
    table = landing("T-72 FOE 1205").do(*salvoes.split())
    stock = table.sides["us"].orders.salvoes
    with table.until("soviet", MOVE).rolling([6] * bool(column)) as columns:
        table.move("FOE", "W", "W", "W")
    assert (columns, table.sides["us"].orders.salvoes) == ([column] * bool(column), stock)
    assert table.next_turn().marked("barrage") == set()


def test_arty_9_a_concealed_unit_is_shelled_and_stays_unspotted():
    table = landing("T-72 FOE 1005", woods="1005")
    table.shell("he", dice=[1])
    assert (table.state("FOE"), table["FOE"].spotted) == ("damaged", False)


@pytest.mark.parametrize(
    ("pose", "column", "hurt"), [("vehicle", "1-3", "damaged"), ("troop", "1-2", "pinned")]
)
def test_arty_9_and_rul_36_a_dummy_poses_once_takes_results_and_leaves_no_wreck(pose, column, hurt):
    table = landing("dummy 1005", woods="1005").do("he")
    assert table.game.to_act == "soviet"
    assert table.shell(f"pose_as_{pose}", dice=[1 if pose == "vehicle" else 2]) == [column]
    assert table.state("DUMMY") == hurt
    assert table.shell("he", dice=[1]) == [column]
    assert (table.state("DUMMY"), table.marked("wreck")) == ("destroyed", set())


def test_fo_1_each_mission_needs_its_own_leader_or_observer_with_sight():
    us = "FISTV EYE 0305, M1 PLAIN 0307, M113 APC 0309 + US infantry LEADER"
    table = guns("T-72 FOE 2005", us, 3, leaders={"platoon": "LEADER"}, woods="0805")
    assert table.options == {"pass", "EYE", "LEADER"}
    assert ("0805" in table.do("EYE").hexes, "0905" in table.hexes) == (True, False)
    assert table.do("0805").options == {"pass", "LEADER"}


def test_rul_34_sight_counts_only_at_plotting_and_a_hurt_observer_stays_concealed():
    table = guns("T-72 FOE 1005", woods="0305")
    table["EYE"].damaged = True
    assert not table.do("EYE", "1005")["EYE"].spotted
    assert table.until("us", MOVE).kill("EYE").until(None, ARTILLERY).shell("he", dice=[6]) == ["1-3"]
    assert ("1305" in (night := guns("T-72 FOE 2005", night=True).do("EYE").hexes), "1405" in night) == (
        True,
        False,
    )


def gassed(us, soviet, **terms):
    table = landing(soviet, "0301", us=f"FISTV EYE 0302, {us}", **terms)
    return table.do("chemical", "pass")


def test_chem_1_both_sides_shift_a_column_down_but_artillery_does_not():
    table = gassed("M1 GUN 0305", "T-72 FOE 1005").do("EYE", "1005").until("soviet", FIRST)
    assert table.column("FOE gun GUN") == "1-2"
    assert table.until("us", FIRST).column("GUN gun FOE") == "1-1"
    assert table.until(None, ARTILLERY).shell("icmdp", dice=[6]) == ["1-1"]


@pytest.mark.parametrize(("die", "expected"), [(2, "unhurt"), (3, "destroyed")])
def test_chem_2_passengers_escape_on_1_or_2(die, expected):
    table = gassed("M1 GUN 0305", "BTR APC 1005 + Soviet infantry SQUAD").until("us", FIRST)
    table.fire("GUN gun APC", dice=[1, die])
    assert table.state("SQUAD") == expected


def test_rul_39_chemicals_harm_nobody_last_all_game_and_leave_mines_and_helicopters_alone():
    table = gassed("M1 GUN 0305, AH-64 HELO", side("T-72 FOE 1005", minefields="0405"), dice=[6])
    assert table.until("us", FIRST, turn=5).column("GUN gun FOE") == "1-1"
    with table.until("us", MOVE).rolling([6]) as columns:
        table.move("GUN", "E").move("HELO", "0105", "0505")
    assert columns == ["3-2"]
    assert table.until("us", LAST).column("HELO missile FOE") == "4-1"
    assert table.until("soviet", FIRST, turn=6).column("FOE gun HELO") == "1-1"


@pytest.mark.parametrize("night", [False, True])
def test_mine_2_and_rul_41_fascam_mines_a_row_of_four_secretly_at_night(night):
    table = landing("T-72 FOE 1005", night=night).do("fascam")
    assert len(table.options) == 6
    row = {"1005", "1006", "1107", "1108"}
    assert table.do("SE").marked("secret_mine" if night else "mine", seen_by="us") == row
    seen = table.marked("mine", seen_by="soviet") | table.marked("secret_mine", seen_by="soviet")
    assert (seen, table.state("FOE")) == (set() if night else row, "unhurt")


@pytest.mark.parametrize(("step", "follows"), [("NW", True), ("SW", False), ("SE", False)])
def test_cop_1_the_round_follows_a_tank_that_stays_spotted_and_in_sight(step, follows):
    table = designated(us="FISTV EYE 0305, M1 WATCH 1109", woods="0906")
    table.until("soviet", MOVE).move("FOE", step).until(None, ARTILLERY)
    assert ("copperhead" in table.options) == follows


@pytest.mark.parametrize(("die", "expected"), [(5, "destroyed"), (6, "unhurt")])
def test_cop_2_it_destroys_on_1_to_5_once_in_a_mission(die, expected):
    table = designated().until(None, ARTILLERY)
    table.shell("copperhead", dice=[die])
    assert table.state("FOE") == expected
    assert "copperhead" not in table.options


def test_cop_3_another_tank_in_the_hex_may_stand_in_for_a_dead_one():
    table = designated("T-72 FOE 1005, T-72 OTHER 1005, BTR CAR 1005, T-72 BESIDE 1105").kill("FOE")
    assert table.until(None, ARTILLERY).do("copperhead").options == {"pass", "gun OTHER"}
    table.shell("gun OTHER", dice=[1])
    assert table.state("OTHER") == "destroyed"


def test_rul_50_the_fistv_names_one_tank_and_an_unusable_round_is_kept():
    soviet = "T-72 TOP 1005, T-72 FOE 1005, BTR CAR 1005"
    table = guns(soviet, "FISTV EYE 0305, M1 BOSS 0307", leaders={"platoon": "BOSS"})
    assert table.copy().do("BOSS", "1005").decision == "order"
    assert table.do("EYE", "1005").options == {"pass", "gun TOP", "gun FOE"}
    blind = table.do("gun FOE").copy().kill("EYE").until(None, ARTILLERY)
    assert ("copperhead" in blind.options, blind.sides["us"].orders.stock[5]) == (False, 4)
    table.until("soviet", MOVE).move("FOE", "NW").until(None, ARTILLERY).shell("copperhead", dice=[1])
    assert (table.state("TOP"), table.state("FOE")) == ("unhurt", "destroyed")
    assert len(table.shell("he", dice=[6, 6])) == 2


def test_cop_1_option_copperhead_off():
    assert guns("T-72 FOE 1005", options={"copperhead": False}).do("EYE", "1005").decision == "order"
