"""Doctrine in small set positions, against an opponent that stands still and holds its fire."""

import pytest

from ty_env import Game
from ty_env.content import battle_from_document
from ty_env.engine.actions import DIRECTIONS, HEXES, TARGETS, Verb, chosen_target
from ty_env.engine.geometry.hexes import in_front
from ty_env.engine.records.codes import MAX_UNITS, Direction, Mark, Stage, Status
from ty_env.scripts import ScriptPlayer
from ty_env.terms import SIDES

WIDTH, HEIGHT = 24, 9
HARMLESS = {"Hulk": {"defense": 6, "movement": 6, "traits": ["tank"]}}


def terrain(woods):
    labels = [[f"{column:02}{row:02}" for column in range(1, WIDTH + 1)] for row in range(1, HEIGHT + 1)]
    return "\n".join(" ".join("w" if label in woods else "." for label in line) for line in labels)


def army(*forces, **terms):
    """Each force is its units and the zone where they set up."""
    listed = {f"force {n}": {"units": units, "set_up": zone} for n, (units, zone) in enumerate(forces)}
    return {"forces": listed, **terms}


class Drill:
    def __init__(self, side, goal, woods="", style="doctrine", enemy_faces=Direction.W, **document):
        plain = {"attacker": "soviet", "turns": 8, "special_rules": False, "unit_types": HARMLESS}
        ground = {"map": {"terrain": terrain(woods.split())}, "victory": {"goals": [goal]}}
        self.battle = battle_from_document(plain | ground | document)
        self.game, self.side, self.enemy_faces = Game(self.battle, seed=1), side, enemy_faces
        self.board, self.record, self.player = self.battle.board, self.game._record, ScriptPlayer(style)
        self.choices = []

    def play(self, turns=99, until=lambda flow: False):
        game, flow = self.game, self.record.flow
        while game.to_act and game.turn <= turns and not until(flow):
            if game.to_act == self.side:
                action = self.player.choose(self.board, game.view(self.side)._record)
                aims = TARGETS <= action < HEXES and flow.stage == Stage.TARGET
                target = self.record.units[chosen_target(self.record, action)].hex if aims else None
                self.choices.append((flow.stage, action, target))
            elif flow.stage in (Stage.PLACE_FACING, Stage.FACING):
                action = DIRECTIONS + self.enemy_faces
            else:
                action = game.legal_actions()[0]
            game.apply(action)
        return self

    def units(self, side):
        first = SIDES.index(side) * MAX_UNITS
        return self.record.units[first : first + self.board.armies[SIDES.index(side)].rows]

    def chose(self, stage):
        return [action for asked, action, _ in self.choices if asked == stage]

    def targets(self):
        return [self.battle.map.label(hex) for *_, hex in self.choices if hex is not None]

    def plots(self):
        return [self.battle.map.label(action - HEXES) for action in self.chose(Stage.PLOT)]


@pytest.mark.parametrize("enemy", ["2405", "0105", "2201", "0309"])
def test_a_tank_keeps_its_front_to_the_threat(enemy):
    us, soviet = army(({"Hulk": 1}, "1205")), army(({"T-72": 1}, enemy))
    drill = Drill("us", {"clear": "1205"}, us=us, soviet=soviet).play(1)
    (ours,), (theirs,) = drill.units("us"), drill.units("soviet")
    assert in_front(drill.board, ours.hex, ours.facing, theirs.hex)


def test_fire_is_spread_over_targets_that_one_shot_would_kill():
    carriers = ["1203", "1205", "1207"]
    us, soviet = army(*(({"M113": 1}, hex) for hex in carriers)), army(({"T-72": 3}, "1605"))
    drill = Drill("soviet", {"destroy": 3, "ratio": 1}, us=us, soviet=soviet).play(1)
    assert sorted(drill.targets()[:3]) == carriers


def test_it_shoots_at_the_leader_whose_loss_would_break_the_enemy():
    terms = {"leaders": {"company": "Y66"}, "morale": {"hesitation": 3, "break": 6}}
    us = army(({"M1": "Y21"}, "1204"), ({"M1": "Y66"}, "1206"), **terms)
    drill = Drill(
        "soviet", {"clear": "0101"}, enemy_faces=Direction.W, us=us, soviet=army(({"T-72": 1}, "1605"))
    )
    assert drill.play(1).targets() == ["1206"]


def test_a_tank_drives_round_to_the_flank_of_one_that_it_cannot_pierce():
    wall = {"Wall": {"defense": 90, "movement": 6, "traits": ["tank"]}}
    us, soviet = army(({"Wall": 1}, "1205")), army(({"T-72": 1}, "1505"))
    drill = Drill("soviet", {"clear": "1205"}, enemy_faces=Direction.E, unit_types=wall, us=us, soviet=soviet)
    assert drill.play(1).targets() == ["1205"]


def ambush(**terms):
    """An M1 on a wood line, with four T-72s before it."""
    us, soviet = army(({"M1": 1}, "0805")), army(({"T-72": "101"}, "1305"), ({"T-72": 3}, "1306"), **terms)
    goal, woods = {"exit": "west edge", "units": 2}, "0805 0804 0806"
    return Drill("us", goal, woods=woods, us=us, soviet=soviet).play(1)


def test_an_outnumbered_tank_keeps_its_concealment():
    drill = ambush()
    assert drill.targets() == []
    assert drill.units("us")[0].concealed


def test_a_tank_shoots_a_leader_and_slips_away_into_cover():
    drill = ambush(leaders={"battalion": "101"}, morale={"hesitation": 2, "break": 4})
    (ours,) = drill.units("us")
    assert drill.targets() == ["1305"]
    assert ours.concealed
    assert drill.battle.map.label(ours.hex) != "0805"


def test_a_defender_sets_up_in_cover_with_a_field_of_fire():
    behind_a_wall = "0105 0204 0205 0206 0104 0106"
    us, soviet = army(({"M1": 1}, "0105 0905 0906")), army(({"T-72": 1}, "2405"))
    drill = Drill(
        "us", {"exit": "west edge", "units": 1}, woods=f"0905 {behind_a_wall}", us=us, soviet=soviet
    )
    assert drill.battle.map.label(drill.play(0).units("us")[0].hex) == "0905"


@pytest.mark.parametrize(
    "style", ["doctrine", "doctrine:bold", "doctrine:cautious", "doctrine:erratic", "greedy"]
)
def test_loaded_carriers_leave_by_the_exit(style):
    column = {"forces": {"column": {"units": {"BMP-1": 3, "Soviet infantry": 3}, "enter": "east edge"}}}
    goal = {"exit": "west edge", "units": 3, "loaded_only": ["BMP-1"]}
    drill = Drill(
        "soviet", goal, style=style, us=army(({"FISTV": 1}, "0101")), soviet=column, woods="0101"
    ).play()
    assert drill.game.result.winner == "soviet"
    assert {unit.status for unit in drill.units("soviet")} == {Status.EXITED}


def test_no_more_units_leave_than_the_terms_ask_while_a_zone_is_still_held():
    us, soviet = army(({"US infantry": 1}, "2405")), army(({"T-72": 4}, "0105"))
    victory = {"goals": [{"exit": "west edge", "units": 1}, {"clear": "2405"}]}
    drill = Drill("soviet", None, woods="2405", victory=victory, us=us, soviet=soviet).play()
    assert drill.record.sides[1].exits == 1
    assert drill.game.result.winner == "soviet"


def test_the_defenders_troops_get_down_and_fight():
    us = army(({"M113": "Y11", "US infantry": "Y11"}, "0505"))
    us["forces"]["force 0"]["loading"] = "mounted"
    drill = Drill("us", {"clear": "0505"}, woods="0505", us=us, soviet=army(({"Hulk": 1}, "2405"))).play(1)
    assert [unit.status for unit in drill.units("us")] == [Status.ON_MAP, Status.ON_MAP]


def gunners(**salvoes):
    return {"leaders": {"company": "101"}, "artillery": {"batteries": 1, "salvoes": salvoes}}


def test_shells_fall_on_the_thickest_target():
    us = army(({"US infantry": 1}, "0502"), ({"US infantry": 4}, "0508"))
    soviet = army(({"Hulk": "101"}, "2405"), **gunners(HE=6))
    drill = Drill("soviet", {"clear": "0505"}, us=us, soviet=soviet).play(1)
    assert drill.plots() == ["0508"]
    assert Verb.HE in drill.chose(Stage.SALVO)


def test_no_shells_are_spent_when_no_enemy_is_in_sight():
    wall = " ".join(f"12{row:02}" for row in range(1, HEIGHT + 1))
    soviet = army(({"Hulk": "101"}, "2405"), **gunners(HE=6))
    drill = Drill("soviet", {"clear": "0505"}, woods=wall, us=army(({"M1": 1}, "0505")), soviet=soviet).play(
        1
    )
    assert drill.record.sides[1].orders.salvoes == 6


def test_smoke_blinds_tanks_without_thermal_sights():
    guns = {"artillery": {"batteries": 1, "salvoes": {"smoke": 3}}}
    us, soviet = army(({"FISTV": 1}, "0105"), **guns), army(({"T-72": 3}, "2005"))
    drill = Drill("us", {"clear": "2005"}, attacker="us", us=us, soviet=soviet).play(1)
    assert drill.record.marks[drill.battle.map.hex("2005")] & Mark.SMOKE
    assert drill.record.sides[0].orders.salvoes == 2


def test_an_aircraft_attacks_the_row_that_holds_the_most():
    us = army(({"US infantry": 1}, "0101"), ({"A-10": 1}, "0101"))
    soviet = army(({"Hulk": 1}, "2402"), *(({"Hulk": 3}, hex) for hex in ("2007", "2107", "2207")))
    drill = Drill("us", {"clear": "0101"}, turns=40, us=us, soviet=soviet)
    drill.play(until=lambda flow: drill.chose(Stage.AIR_TARGET))
    assert drill.chose(Stage.AIR_ATTACK) == [Verb.STRAFE]
    assert drill.chose(Stage.AIR_TARGET) == [HEXES + drill.battle.map.hex("2007")]


@pytest.mark.parametrize(("leader", "post"), [("0902", "0901"), ("0908", "0909")])
def test_a_unit_sets_up_within_reach_of_a_leader(leader, post):
    us = army(({"M1": "Y21"}, leader), ({"M1": "Y22"}, "0901 0909"), leaders={"platoon": "Y21"})
    options, soviet = {"command_control": True}, army(({"Hulk": 1}, "2405"))
    drill = Drill("us", {"clear": "0505"}, options=options, us=us, soviet=soviet).play(0)
    assert drill.battle.map.label(drill.units("us")[1].hex) == post


def test_obstacles_go_on_the_approaches_and_not_under_friends():
    us = army(({"M1": 1}, "0505"), works={"minefields": 2, "entrenchments": 1})
    drill = Drill("us", {"clear": "0505"}, us=us, soviet=army(({"T-72": 1}, "2405"))).play(0)
    dug, *mined = (action - HEXES for action in drill.chose(Stage.WORKS))
    assert dug == drill.units("us")[0].hex
    assert all(hex != dug and drill.board.hexes[hex].approach > 0.8 for hex in mined)


def test_the_attacker_takes_the_last_word_when_a_zone_decides():
    us, soviet = army(({"M1": 1}, "1205")), army(({"T-72": 1}, "2005"))
    drill = Drill("soviet", {"clear": "1205"}, turns=1, us=us, soviet=soviet).play()
    assert drill.chose(Stage.ORDER) == [Verb.PLAY_SECOND]


def test_a_bridgelayer_bridges_the_river_ahead_of_its_army():
    river = "\n".join(
        " ".join("~" if column == 14 else "." for column in range(WIDTH)) for _ in range(HEIGHT)
    )
    soviet = army(({"MTU": 1}, "1705"), ({"Soviet infantry": 3}, "2405"))
    drill = Drill(
        "soviet", {"clear": "0105"}, map={"terrain": river}, us=army(({"Hulk": 1}, "0105")), soviet=soviet
    )
    drill.play(turns=2)
    assert [hex % WIDTH for hex in range(WIDTH * HEIGHT) if drill.record.marks[hex] & Mark.BRIDGE] == [14]


def test_a_roller_clears_the_mines_that_other_tanks_avoid():
    soviet = army(({"T-72-PT": 1}, "2405"), ({"Soviet infantry": 3}, "2405"))
    drill = Drill("soviet", {"clear": "0105"}, us=army(({"Hulk": 1}, "0105")), soviet=soviet)
    mined = drill.battle.map.hex("2104")
    drill.record.marks[mined] |= Mark.MINE
    drill.play(turns=1)
    assert not drill.record.marks[mined] & Mark.MINE
