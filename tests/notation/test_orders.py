"""Actions in words and as JSON, refusals, and the log."""

import random
from itertools import pairwise

import pytest

from tests.notation.playing import SMALL_WAR, lively_action, played, through_json
from ty_env import Game, IllegalAction, odds
from ty_env.engine.actions import HEXES, TARGETS, UNITS
from ty_env.engine.events import What
from ty_env.engine.records.codes import Ending
from ty_env.engine.records.packs import EVENTS
from ty_env.notation import log, words

TANK = {"side": "us", "id": "Y22", "hex": "0201"}
FOE = {"side": "soviet", "id": "111", "hex": "0701"}


def game_of(position, *orders):
    game = Game.from_dict(position, seed=0)
    for order in orders:
        game.apply(game.view(game.to_act).action(order))
    return game


def test_every_legal_action_has_its_own_words_and_an_order_that_leads_back(decisions):
    for game in decisions.values():
        view, legal = game.view(game.to_act), game.legal_actions().tolist()
        assert len({game.describe(action) for action in legal}) == len(legal)
        assert [view.action(through_json(view.order(action))) for action in legal] == legal


def test_every_other_action_is_refused_with_a_reason_and_changes_nothing(decisions):
    for game in decisions.values():
        before, legal = game.digest(), set(game.legal_actions().tolist())
        for action in {
            *range(UNITS + 24),
            *range(TARGETS, TARGETS + 24),
            *range(TARGETS + 190, HEXES + 99, 5),
        } - legal:
            with pytest.raises(IllegalAction, match=rf"^action {action} is not legal: .+; the .+ is to "):
                game.apply(action)
        assert game.digest() == before


def test_a_shot_is_described_with_its_odds(field):
    game = game_of(field(TANK, FOE, FOE | {"id": "112", "facing": "E"}, phasing="us"), {"do": "choose_firer"})
    front, flank = (odds("M1", "T-72", 5, flank=flank).column for flank in (False, True))
    view, action = game.view("us"), game.legal_actions()[-1]
    assert game.describe(action) == f"M1 Y22 fires its gun at vehicles in 0701 ({front} to {flank})"
    assert [target["odds"] for target in view.order(action)["targets"]] == [front, flank]
    assert view.action({"do": "Fire", "unit": "y22", "target": {"id": "112"}}) == action


def test_a_move_walks_the_path_of_its_order(field):
    full = [{"side": "us", "id": f"Y2{n}", "hex": "0301"} for n in (1, 3, 4, 5)]
    start = game_of(
        field(TANK, FOE | {"hex": "1206"}, *full, phasing="us", phase="move", pending={"active": "Y22"})
    )
    view = start.view("us")
    assert view.order(HEXES + 3)["path"] == ["0301", "0401"]
    for action in view.legal_actions()[view.legal_actions() >= HEXES]:
        game, order = start.clone(), view.order(action)
        game.apply(action)
        assert [event["hex"] for event in game.view("us").events() if event["event"] == "moves"] == order[
            "path"
        ]
        assert game._record.units[order["unit"]["row"]].spent == 2 * order["cost"]


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("pass", "an order is a JSON object"),
        ({"do": "mvoe"}, "did you mean 'move'"),
        ({"do": "move", "hx": "0301"}, "no key 'hx'; did you mean 'hex'"),
        ({"do": "move"}, "needs a 'hex'"),
        ({"do": "move", "hex": "7777"}, "off the map"),
        ({"do": "move", "hex": "1205"}, "1205 is out of reach with"),
        ({"do": "move", "hex": "0401", "unit": "Y21"}, r"the 'unit' 'Y21' \(on offer: M1 Y22\)"),
        (
            {"do": "move", "path": ["0202", "0302", "0401"]},
            "goes by 0301 0401; for another path, send 'step'",
        ),
        ({"do": "step"}, "fits 4 actions"),
        ({"do": "fire"}, "the US is to move M1 Y22"),
        ({"do": ["pass"], "unit": [{}]}, "cannot be"),
    ],
)
def test_an_order_that_fits_no_one_action_says_why(field, order, message):
    game = game_of(field(TANK, FOE, phasing="us", phase="move", pending={"active": "Y22"}))
    with pytest.raises(IllegalAction, match=message):
        game.view("us").action(order)
    with pytest.raises(IllegalAction, match="the Soviet side is not to act"):
        game.view("soviet").action({"do": "pass"})


@pytest.mark.parametrize(
    ("keys", "action", "message"),
    [
        ({"phase": "move"}, UNITS + 2, "M1 Y23 is damaged"),
        ({"phase": "move"}, UNITS + 3, "M1 Y24 is not in this battle"),
        ({"phase": "move"}, HEXES, "it names a hex; the US is to choose a unit to move"),
        ({"pending": {"active": "Y22"}}, TARGETS + 192, "no missile ready"),
        ({"pending": {"active": "Y22"}}, TARGETS + 2, "enemy row 2 is not a spotted unit"),
        ({}, 10**6, "no action has that id"),
    ],
)
def test_a_refusal_says_why(field, keys, action, message):
    game = game_of(field(TANK, FOE, TANK | {"id": "Y23", "damaged": True}, phasing="us", **keys))
    with pytest.raises(IllegalAction, match=message):
        game.apply(action)


def test_the_log_tells_of_a_shot_in_words_and_as_data(field):
    game = game_of(field(TANK, FOE, phasing="us", pending={"active": "Y22"}))
    game._record.dice.given[0], game._record.dice.given_count = 6, 1
    game.apply(game.legal_actions()[-1])
    shot, attack = game.view("soviet").events()[:2]
    assert shot["text"] == "US M1 Y22 in 0201 fires its gun at vehicles in 0701"
    column = odds("M1", "T-72", 5).column
    assert attack == {
        "turn": 1,
        "event": "attacked",
        "side": "soviet",
        "unit": {"row": 0, "id": "111", "type": "T-72"},
        "hex": "0701",
        "cause": "gun",
        "odds": column,
        "roll": 6,
        "result": attack["result"],
        "text": f"Soviet T-72 111 in 0701 is attacked by gunfire at {column} (roll 6): {attack['result']}",
    }


def test_a_log_only_grows_and_a_view_keeps_its_own():
    game, chance, views = Game(SMALL_WAR, 2), random.Random(2), []
    while game.to_act:
        game.apply(lively_action(game, chance))
        views += [(game.view("us"), len(game.view("us").events()))] if chance.random() < 0.02 else []
    for (earlier, count), (later, _) in pairwise(views):
        assert earlier.events() + later.events(since=count) == later.events()
    assert game.view("us").events()[-1]["text"].endswith(game.result.reason)


def test_every_event_and_ending_has_words():
    assert set(log._LINES) == {*What, *EVENTS}
    assert set(words._REASONS) == set(Ending) - {Ending.NONE}
    events = [event for seed in range(4) for event in played(SMALL_WAR, seed).view(None).events()]
    assert len({event["event"] for event in events}) >= 25
    assert not [event for event in events if set(event["text"]) & set("{}_") or "None" in event["text"]]


def test_a_forfeit_is_the_other_sides_win():
    game = Game(1, 0)
    game.forfeit("us")
    assert (game.result.winner, game.result.reason, game.result.ending) == (
        "soviet",
        "the US forfeited",
        "forfeit",
    )
    with pytest.raises(IllegalAction, match="the game is over"):
        game.apply(0)
