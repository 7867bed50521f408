"""Any moment of any game, written as a position and read again, is the same moment."""

import random

import jsonschema
import pytest

from tests.notation.playing import (
    BASE_DECISIONS,
    BATTLES,
    FOGS,
    SMALL_WAR,
    lively_action,
    same_features,
    through_json,
    tour,
)
from ty_env import Game, View
from ty_env.engine.records import game as records
from ty_env.notation import packs
from ty_env.notation.positions import facts
from ty_env.notation.positions.schema import position_schema


def assert_round_trip(game):
    for side in ("us", "soviet", None):
        view = game.view(side)
        position = view.to_dict()
        again = View.from_dict(through_json(position))
        assert again.to_dict() == position
        assert again.legal_actions().tolist() == view.legal_actions().tolist()
        assert side is None or same_features(again, view)


def assert_plays_on_alike(game, decisions):
    game, chance = game.clone(seed=5), random.Random(0)
    again = Game.from_dict(game.view(None).to_dict(), seed=5)
    assert again.digest() == game.digest()
    assert all(again.view(side).key() == game.view(side).key() for side in ("us", "soviet"))
    while game.to_act and (decisions := decisions - 1):
        action = lively_action(game, chance)
        game.apply(action)
        again.apply(action)
    assert again.digest() == game.digest()


def test_every_kind_of_decision_round_trips_and_plays_on_alike(decisions):
    assert set(decisions) == BASE_DECISIONS
    for game in decisions.values():
        assert_round_trip(game)
        assert_plays_on_alike(game, 150)


@pytest.mark.parametrize("fog", FOGS)
@pytest.mark.parametrize("scenario", [*BATTLES, SMALL_WAR], ids=lambda name: getattr(name, "stem", name))
def test_moments_of_every_battle_round_trip(scenario, fog):
    for game in tour(scenario, fog, share=1 if scenario == SMALL_WAR else 0.1):
        assert_round_trip(game)
        assert_plays_on_alike(game, 40)


def test_a_game_forfeited_at_any_decision_round_trips(decisions):
    for game in decisions.values():
        game = game.clone()
        game.forfeit(game.to_act)
        assert_round_trip(game)


def test_positions_fit_the_schema(decisions):
    schema = position_schema()
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for name in ("works", "react_target", "air_target", "substitute", "target"):
        validator.validate(decisions[name].view(None).to_dict())
    assert not validator.is_valid({"units": [{"side": "us", "facing": "N"}]})
    assert not validator.is_valid({"unit": []})


def test_every_field_of_a_record_has_a_key_or_is_derived():
    unit = (facts.STATUS, facts.PLACE, facts.FACING, facts.HANDLE, *facts.UNIT_STATE, *facts.UNIT_DETAILS)
    tables = {
        records.Unit: (
            (*unit, *facts.UNIT_LINKS),
            "label side kind category spotter seeming_spotter best_shot shown kept",
        ),
        records.Side: (
            (*facts.SIDE_TALLIES, *facts.SIDE_STATE),
            "orders bluffing plot_count plots shown kept",
        ),
        records.Orders: ((*facts.TERMS, *facts.SUPPLIES), "stock works"),
        records.Flow: (
            (*facts.CLOCK, *facts.PENDING, *packs.ASKING),
            "stage winner ending shot_count barrage_count barrages token_count shared pending",
        ),
    }
    for record, (table, others) in tables.items():
        assert {name for name, _ in record._fields_} == {fact.name for fact in table} | set(others.split())


def test_a_position_is_the_callers_to_change(decisions):
    view = decisions["move"].view("us")
    before, position = view.key(), view.to_dict()
    position["units"][0]["hex"] = "0101"
    position["sides"]["us"]["stock"].clear()
    position["battle"].clear()
    assert view.key() == before
