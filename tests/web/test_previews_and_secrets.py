"""Previews agree with what then happens, and neither undo nor the curtain depends on a secret."""

import random
from collections import Counter
from types import SimpleNamespace

import pytest

import ty_env
from tests.notation.playing import SMALL_WAR, lively_action
from tests.web import field
from tests.web.field import hidden, soviet, us
from tests.web.kit import Seat, seats
from ty_agents.serve.map_layers import exact_terms
from ty_env import undo, verdicts
from ty_env.content.battle import outline
from ty_env.strikes import Strikes


def fates(game, action, id, trials):
    """How often the unit is destroyed, and only harmed, when the action is really played."""
    found, heard = Counter(), len(game.view(None).events())
    for seed in range(trials):
        trial = game.clone(seed)
        trial.apply(action)
        events = trial.view(None).events(heard)
        kinds = {event["event"] for event in events if event.get("unit", {}).get("id") == id}
        found["destroyed" if "destroyed" in kinds else "harmed" if kinds & {"damaged", "pinned"} else ""] += 1
    return found["destroyed"] / trials, found["harmed"] / trials


@pytest.mark.parametrize("packs", [(), ("house",)], ids=str)
@pytest.mark.parametrize("order", ["he", "icmdp", "strafe", "bomb"])
def test_a_strikes_chances_are_those_of_playing_it(order, packs):
    units = us("Y11", "0703"), soviet("111", "0703", damaged=True), soviet("112", "0803"), us("Y21", "0101")
    if order in ("he", "icmdp"):
        game = field.landing(*units, hex="0703", scenario=field.battle(packs))
        action = game.view("us").action({"do": "salvo", "salvo": order})
    else:
        game = field.flying(*units, attack=order, scenario=field.battle(packs))
        action = game.view("us").action({"do": "aim", "hex": "0703"})
    view, digest = game.view("us"), game.digest()
    effects = {effect.name.split()[-1]: effect for effect in Strikes(view).of(action).effects}
    assert (game.digest(), view.key()) == (digest, game.view("us").key())
    assert set(effects) == ({"Y11", "111", "112"} if order in ("icmdp", "strafe") else {"Y11", "111"})
    arrives = 1 if order in ("he", "icmdp") else 5 / 6
    for id, effect in effects.items():
        expected = arrives * effect.destroy, arrives * effect.harm
        assert fates(game, action, id, 300) == pytest.approx(expected, abs=0.085), effect


@pytest.mark.parametrize("packs", [(), ("firefight",), ("fire_team", "force_eagle")], ids=str)
def test_every_strike_has_a_preview_that_covers_what_it_hits(packs):
    hits = Counter()
    for seed in range(8):
        game, chance = ty_env.Game(SMALL_WAR, seed, packs=packs), random.Random(seed)
        while game.to_act and game.turn < 5:
            action, view = lively_action(game, chance), game.view(game.to_act)
            striking = view.decision in ("salvo", "air_target", "fascam_direction", "substitute")
            if not (strike := striking and Strikes(view).of(action)) or strike.drifts:
                game.apply(action)
                continue
            heard = len(game.view(None).events())
            game.apply(action)
            events = game.view(None).events(heard)
            ends = [place for place, it in enumerate(events) if place and it["event"] in ("salvo", "phase")]
            for event in events[: min(ends, default=None)]:
                if event.get("cause") in ("he", "icmdp", "copperhead", "strafing", "bombs"):
                    assert event["hex"] in strike.area, view.describe(action)
                    hits[view.decision] += 1
    assert hits["salvo"] > 5


@pytest.mark.parametrize("fog", ["table", "double_blind", "none"])
@pytest.mark.parametrize("packs", [(), ("house",)], ids=str)
def test_what_seems_to_reveal_nothing_never_asks_the_enemy(fog, packs):
    """So whether an order can be undone follows from the player's view, and from its own dice."""
    verdict = Counter()
    for scenario, seed in (("objective_log", 0), ("to_the_rescue", 1), (SMALL_WAR, 2)):
        game, chance = ty_env.Game(scenario, seed, packs=packs, options={"fog": fog}), random.Random(seed)
        read = {side: len(game.view(side).events()) for side in ("us", "soviet")}
        while game.to_act and game.turn < 3:
            side, action = game.to_act, lively_action(game, chance)
            before, dice = game.view(side), undo.dice_rolled(game)
            read[side] += len(before.events(read[side]))
            game.apply(action)
            after, quiet = game.view(side), []
            for seed in range(2):
                twin = before.sample(seed)
                twin.apply(action)
                seen = twin.view(side)
                quiet.append(undo.reveals_nothing(before, seen, seen.events()))
            if undo.reveals_nothing(before, after, after.events(read[side])):
                assert (quiet, undo.dice_rolled(game)) == ([True, True], dice), before.describe(action)
                verdict[before.decision] += 1
    assert verdict["move"] > 0
    assert verdict["place"] > 0


def moved(client, saved_games, game, player, to):
    """Y21 is sent to a hex. Returns the seat."""
    name = saved_games.add(game, seats(player, "greedy"))
    saved_games.match(name).shown_id = ""
    if player == "both":
        client.post(f"/api/games/{name}/sit", json={"side": "us"})
    seat = Seat(client, name)
    pick = next(choice for choice in seat.decision["choices"] if "Y21" in choice["text"])["action"]
    moves = seat.ask("preview", pick=pick)["choices"]
    seat.play(
        "act",
        pick=pick,
        action=next(it for it in moves if (it["do"], it.get("hex")) == ("move", to))["action"],
    )
    return seat


@pytest.mark.parametrize(("to", "undoable"), [("0204", True), ("0604", False)])
def test_held_fire_does_not_show_in_what_can_be_undone(client, saved_games, monkeypatch, to, undoable):
    monkeypatch.setattr(saved_games.catalogue, "agent", lambda name: SimpleNamespace(act=lambda view: 0))
    games = list(field.ambushes())
    tank, dummy = (moved(client, saved_games, game, "us", to) for game in games)
    assert tank.heard == dummy.heard
    assert tank.state["undo"] == undoable
    assert (len(games[0].actions) == len(games[1].actions)) == undoable, "only the tank is asked"
    assert tank.request("undo").status_code == (200 if undoable else 409)


@pytest.mark.parametrize("changes", [{"fog": "double_blind"}, {"mines": 1}], ids=str)
def test_a_move_that_scouts_for_hidden_units_or_mines_stands(client, saved_games, changes):
    sides = {"soviet": {"mines_unfound": changes.get("mines", 0)}}
    units = us("Y21", "0604"), us("Y22", "0102"), soviet("101", "0107")
    game = field.position(*units, scenario=field.battle(**changes), sides=sides)
    assert not moved(client, saved_games, game, "us", "0904").state["undo"]


def test_the_curtain_does_not_show_that_a_hidden_unit_could_react(client, saved_games, monkeypatch):
    heard = []
    for game in field.ambushes():
        add = saved_games.add

        def hiding(*arguments, add=add):
            name = add(*arguments)
            saved_games.match(name).orders["soviet"].standing.reactions = "ask_and_hide"
            return name

        with monkeypatch.context() as patch:
            patch.setattr(saved_games, "add", hiding)
            seat = moved(client, saved_games, game, "both", "0604")
        heard.append((seat.heard, len(game.actions)))
        assert seat.decision["kind"] == "facing"
    assert heard[0][0] == heard[1][0]
    assert heard[0][1] > heard[1][1]


def test_a_known_units_reaction_is_its_players_and_the_curtain_hides_both_views(client, saved_games):
    units = (
        us("Y21", "0304"),
        us("Y22", "0102"),
        soviet("101", "1004", in_position=True),
        hidden("111", "1104"),
    )
    seat = moved(client, saved_games, field.position(*units), "both", "0604")
    assert (seat.decision, seat.state["handover"], seat.state["undo"]) == (None, "soviet", False)
    assert client.post(f"{seat.path}/sit", json={"side": "soviet"}).status_code == 409
    seat.ask("leave")
    assert client.get(seat.path).json() == {"curtain": {"side": "soviet", "title": "Field", "turn": 1}}
    assert client.get(f"{seat.path}/sight?hex=0101").status_code == 409
    assert client.post(f"{seat.path}/sit", json={"side": "us"}).status_code == 409
    client.post(f"{seat.path}/sit", json={"side": "soviet"})
    assert Seat(client, seat.name).decision["kind"] == "react"


@pytest.mark.parametrize(
    "observer", [hidden("101", "1104"), hidden("111", "1104")], ids=["leader", "no leader"]
)
def test_a_side_with_artillery_gets_the_screen_whether_or_not_it_can_plot(client, saved_games, observer):
    name = saved_games.add(
        field.position(us("Y66", "0102"), observer, phase="plot", first=None), seats("both")
    )
    client.post(f"/api/games/{name}/sit", json={"side": "us"})
    seat = Seat(client, name)
    seat.play("act", action=0)
    assert seat.state["handover"] == "soviet"


def test_what_one_person_takes_back_is_never_shown_to_the_other(client, saved_games):
    game = field.position(us("Y21", "0304"), us("Y22", "0102"), soviet("101", "1204"))
    seat = moved(client, saved_games, game, "both", "0204")
    seat.play("undo")
    seat.play("act", action=1)
    seat.ask("leave")
    client.post(f"{seat.path}/sit", json={"side": "soviet"})
    assert "moves" not in str([frame.get("events") for frame in Seat(client, seat.name).frames])


def test_a_company_that_must_exit_is_told_in_words():
    terms = exact_terms(outline("force_eagle.h1"))
    assert any("exit a company's survivors, at least 5 BMP-2 among them, through" in line for line in terms)


@pytest.mark.parametrize("scenario", ["hill_214", "generated.small.1", "force_eagle.t8", "force_eagle.c3"])
def test_the_findings_agree_with_the_result(scenario):
    game, agent = ty_env.Game(scenario, 2), ty_env.Commander()
    while game.to_act:
        game.apply(agent.act(game.view(game.to_act)))
    found, result = verdicts.findings(game), game.result
    assert any(each.figures for each in found)
    if result.points:
        totals = Counter()
        for each in found:
            totals[each.side] += int(each.figures.split()[0])
        assert totals == Counter(result.points)
    elif result.winner:
        assert any(each.met == (each.side == result.winner) for each in found)
