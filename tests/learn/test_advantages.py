import numpy as np
import pytest

from ty_agents.learn.collect.advantages import Transition, advantages
from ty_agents.learn.collect.league import League
from ty_agents.learn.collect.matches import EpisodeResult
from ty_agents.learn.collect.sampling import choose, shortlist, softmax
from ty_agents.learn.recipe import AdvantageSettings
from ty_agents.learn.run.opponents import Players

PLAIN = AdvantageSettings(discount=1, trace=1, trace_per_decision=1, margin=0)


def moment(side, turn=1, value=0.0, winner=None, potential=0.0, learning=True):
    rewards = [0, 0] if winner is None else [1, -1] if winner == 0 else [-1, 1]
    fields = side, turn, learning, value, potential, rewards, winner is not None
    return Transition(*(np.array([field]) for field in fields))


def gains(moments, **rates):
    found, usable = advantages(moments, PLAIN.model_copy(update=rates))
    return [float(gain) if known else None for gain, known in zip(found[:, 0], usable[:, 0], strict=True)]


def test_each_side_is_credited_with_its_own_result_whoever_moved_last():
    assert gains([moment(0), moment(0), moment(1), moment(1, winner=1)]) == [-1, -1, 1, 1]


def test_a_loss_on_the_move_of_an_opponent_reaches_the_learner():
    assert gains([moment(0), moment(1, learning=False, winner=1)]) == [-1, None]


def test_discount_goes_by_game_turns_and_not_by_decisions():
    found = gains([moment(0, 1), *[moment(0, 2)] * 300, moment(0, 4, winner=0)], discount=0.9)
    assert (found[0], found[1], found[300], found[301]) == pytest.approx((0.9**3, 0.9**2, 0.9**2, 1))


def test_trace_mixes_the_next_turns_value_with_the_result():
    moments = [moment(0, 1), moment(0, 2, value=0.5, winner=1)]
    assert gains(moments, trace=0.2) == pytest.approx([0.8 * 0.5 - 0.2, -1.5])


def test_no_credit_crosses_into_the_game_before_and_a_last_decision_only_lends_its_value():
    moments = [moment(0, 9, winner=1), moment(0, 1, value=0.25), moment(0, 1, value=0.75)]
    assert gains(moments) == [-1, 0.5, None]


def test_margin_mixes_the_last_potential_into_the_result():
    assert gains([moment(0, potential=0.4, winner=1)], margin=0.25) == pytest.approx([-0.75 + 0.1])


def test_a_critic_that_starts_from_the_potential_gives_the_advantages_of_shaped_rewards():
    potentials, critics = np.random.default_rng(0).normal(size=(2, 6))
    moments = [
        moment(0, turn, potentials[turn] + critics[turn], 0 if turn == 5 else None) for turn in range(6)
    ]
    rewards = [*(0.9 * potentials[1:] - potentials[:-1]), 1 - potentials[-1]]
    errors = rewards + 0.9 * np.append(critics[1:], 0) - critics
    expected = [sum(errors[later] * 0.45 ** (later - turn) for later in range(turn, 6)) for turn in range(6)]
    assert gains(moments, discount=0.9, trace=0.5) == pytest.approx(expected, abs=1e-5)


def test_choices_follow_the_softmax_and_no_temperature_takes_the_first_best():
    logits, counts = np.tile(np.log([1, 3, 3, 1, 2]).astype("f"), 20_000), np.full(20_000, 5)
    random = np.random.default_rng(0)
    assert np.bincount(choose(logits, counts, 1, random) % 5) / 2000 == pytest.approx(
        [1, 3, 3, 1, 2], abs=0.1
    )
    assert set(choose(logits, counts, 0, random) % 5) == {1}


def test_the_softmax_over_a_shortlist_is_on_average_the_whole_softmax():
    random, counts = np.random.default_rng(0), np.full(20_000, 40)
    logits = np.tile(np.linspace(0, 5, 40, dtype="f"), len(counts))
    chances, chosen = softmax(logits, counts), choose(logits, counts, 1, random)
    kept, odds = shortlist(chances, counts, chosen, 3, random)
    shares = softmax(logits[kept] - np.log(odds), np.bincount(kept // 40))
    assert np.isin(chosen, kept).all()
    assert len(kept) < 6 * len(counts)
    assert np.bincount(kept % 40, shares) / len(counts) == pytest.approx(chances[:40], abs=0.003)


def test_a_league_plays_more_against_those_that_it_loses_to_and_retires_the_weakest(small):
    recipe, league = small(stages=[{"kind": "league", "opponents": ["greedy", "doctrine"]}]), League()
    for _ in range(2):
        league.freeze({}, most=2)
    league.note(
        [
            EpisodeResult(0, 0, "doctrine", 0),
            EpisodeResult(0, 0, "greedy", 1),
            EpisodeResult(0, 1, "past self 2", 1),
        ]
        * 400,
        ["first_blood"],
    )
    pairings = league.pairings(recipe, recipe.stages[0], Players({}, {}, {}))
    pairings = league.prioritised(pairings, "first_blood")
    assert pairings[0, "doctrine"] > pairings[1, "doctrine"] > pairings[0, "greedy"] > 0
    league.freeze({}, most=2)
    assert list(league.past) == ["past self 1", "past self 3"]
