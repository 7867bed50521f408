import json
from collections import Counter

import jsonschema
import pytest

import ty_env
from ty_agents import load
from ty_agents.protocol import messages
from ty_agents.protocol.advice import advise, view_to_act
from ty_env.notation import packs

REPLY = jsonschema.Draft202012Validator(messages.schemas()["reply"])
ROUTINE = {"moves", "mounts", "dismounts"}
PACK_ORDERS = {*packs.VERBS.values(), *packs.QUESTIONS.values()}


def positions(scenario, options, every):
    game, players = ty_env.Game(scenario, 5, options=options), [load("doctrine"), load("random")]
    seen = Counter()
    while game.to_act:
        view = game.view(game.to_act)
        if seen[view.decision] < 4 or seen[view.decision] % every == 0:
            yield game
        seen[view.decision] += 1
        game.apply(players[seen.total() % 7 == 0].act(view))


def carried_out(game, advice):
    """In the true game, with the enemy holding fire. False if the side learns something on the way."""
    side = advice["side"]
    for step in advice["steps"]:
        heard = len(game.view(side).events())
        game.apply(game.view(side).action(step))
        while game.to_act not in (side, None) and game.view(game.to_act).decision == "react":
            game.apply(game.view(game.to_act).action({"do": "pass"}))
        news = {event["event"] for event in game.view(side).events(heard)} - ROUTINE
        if news and step["do"] in ("enter", "move", "step", "mount", "dismount"):
            return False
    return True


@pytest.mark.parametrize(
    ("scenario", "options", "agent", "kinds"),
    [
        ("first_blood", {}, "doctrine", {"set_up", "build", "plot", "move", "fire", "salvo"}),
        ("warthogs", {"fog": "double_blind"}, "random", {"move", "fly"}),
        ("race_to_the_bridge", {}, "random", {"anchor", "move", "fire"}),
        ("generated.small.2", {"fog": "double_blind"}, "greedy", {"move", "fire"}),
    ],
)
def test_orders_are_legal_in_positions_from_played_games(scenario, options, agent, kinds):
    adviser, done = load(agent), Counter()
    for seed, game in enumerate(positions(scenario, options, every=23)):
        position = json.loads(json.dumps(game.view(game.to_act).to_dict()))
        advice, trial = advise(adviser, view_to_act(position, None, "position"), seed), game.clone()
        REPLY.validate({"type": "advice", **advice})
        order = advice["order"]
        assert order.keys() <= messages.Order.model_fields.keys()
        assert ("target" in order) or order["do"] not in ("fire", "plot")
        if not carried_out(trial, advice):
            continue
        done[order["do"]] += 1
        if order["do"] in ("move", "face") and not order.get("exit"):
            units = trial.view(advice["side"]).to_dict()["units"]
            (unit,) = (u for u in units if (u["side"], u["row"]) == (advice["side"], order["unit"]["row"]))
            assert {key: unit[key] for key in ("hex", "facing") if key in order}.items() <= order.items()
    assert kinds <= done.keys()


def first(decision, wanted, scenario=1):
    """A game at such a decision, in which doctrine's advice is as wanted."""
    agent = load("doctrine")
    for seed in range(20):
        game = ty_env.Game(scenario, seed)
        while game.to_act:
            view = game.view(game.to_act)
            if view.decision == decision and wanted(advice := advise(agent, view)):
                return game, advice
            game.apply(agent.act(view))
    raise AssertionError(f"no such {decision}")


def test_a_move_is_one_order_with_its_unit_path_and_facing():
    _, advice = first(
        "activate", lambda each: len(each["order"].get("path", ())) > 2 and "facing" in each["order"]
    )
    order, steps = advice["order"], [step["do"] for step in advice["steps"]]
    assert (order["do"], order["hex"], steps[0], steps[-1]) == ("move", order["path"][-1], "activate", "face")
    assert order["unit"]["id"] in advice["text"]


def test_a_reaction_names_its_target_even_when_there_is_no_other():
    game, advice = first("react", lambda each: [step["do"] for step in each["steps"]] == ["choose_firer"])
    heard = len(game.view(advice["side"]).events())
    carried_out(game, advice)
    shot = game.view(advice["side"]).events(heard)[0]
    assert (shot["event"], advice["order"]["do"]) == ("fires", "fire")
    assert advice["order"]["target"]["hex"] in shot["text"]


def test_the_umpire_s_position_gets_the_advice_of_the_side_to_act():
    game, advice = first("activate", lambda each: each["order"]["do"] == "move", scenario=4)
    assert advise(load("doctrine"), view_to_act(game.view(None).to_dict(), None, "position")) == advice


def test_the_choices_of_a_pack_come_as_extras_that_can_be_carried_out():
    adviser, done = load("random"), set()
    for seed, game in enumerate(positions("firefight.night_screen", {}, every=7)):
        position = json.loads(json.dumps(game.view(game.to_act).to_dict()))
        advice = advise(adviser, view_to_act(position, None, "position"), seed)
        REPLY.validate({"type": "advice", **advice})
        order = advice["order"]
        extras = order.get("extras", [])
        assert order.keys() <= messages.Order.model_fields.keys()
        assert [{key: extra[key] for key in extra if key != "after"} for extra in extras] == [
            step for step in advice["steps"] if step["do"] in PACK_ORDERS
        ]
        assert all(0 <= extra["after"] <= len(order.get("path", [])) for extra in extras)
        if carried_out(game.clone(), advice) and extras:
            done.add("alone" if order["do"] in PACK_ORDERS else "with another order")
    assert done == {"alone", "with another order"}
