import numpy as np
import pytest
from scipy.stats import chisquare

from ty_env import Game
from ty_env.engine.dice import pick, roll, seed_dice
from ty_env.engine.records.game import Dice

UNLIKELY = 1e-4


def rolls(seed, count):
    dice = Dice()
    seed_dice(dice, seed)
    return np.array([roll(dice) - 1 for _ in range(count)])


def evenness(values, cells):
    return chisquare(np.bincount(values, minlength=cells)).pvalue


@pytest.mark.parametrize("seed", [0, 1, 2**32, 2**63 - 1])
def test_faces_and_runs_of_three_are_even(seed):
    faces = rolls(seed, 30_000)
    assert evenness(faces, 6) > UNLIKELY
    assert evenness(faces.reshape(-1, 3) @ [36, 6, 1], 216) > UNLIKELY


@pytest.mark.parametrize("step", [1, 2**32])
def test_neighbouring_seeds_roll_unrelated_dice(step):
    first = np.array([rolls(seed * step, 3) for seed in range(8000)])
    for ours, theirs in ((0, 0), (1, 0), (0, 1), (2, 2)):
        assert evenness(6 * first[::2, ours] + first[1::2, theirs], 36) > UNLIKELY


def test_neighbouring_seeds_give_unrelated_games():
    game = Game("to_the_rescue", 0)
    ends = np.array([game.playout("greedy", seed).winner == "us" for seed in range(400)])
    assert 0 < ends.mean() < 1
    assert abs(np.corrcoef(ends[:-1], ends[1:])[0, 1]) < 0.2


def test_given_rolls_come_first_and_leave_the_stream_alone():
    dice = Dice()
    seed_dice(dice, 5)
    dice.given_count, dice.given[:2] = 2, [6, 2]
    assert [pick(dice, 1), roll(dice), roll(dice)] == [0, 2, 6]
    assert [roll(dice) - 1 for _ in range(20)] == rolls(5, 20).tolist()
