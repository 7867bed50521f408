import numpy as np
import pytest
from scipy import stats

from benchmarks.interval_coverage import coverage, simulated
from ty_agents.arena.matchups import GameResult, schedule
from ty_agents.arena.results.ratings import rate
from ty_agents.arena.results.scores import interval


def test_wins_and_losses_give_the_agresti_coull_interval():
    assert interval([1] * 81 + [0] * 182) == pytest.approx((0.2552, 0.3663), abs=1e-4)


@pytest.mark.parametrize("count", [1, 5, 100])
def test_a_sweep_is_not_a_certainty(count):
    low, high = interval([1.0] * count)
    assert high == 1
    assert low <= stats.binomtest(count, count).proportion_ci(method="wilson").low
    assert interval([0.0] * count) == pytest.approx((0, 1 - low))


@pytest.mark.parametrize("truth", [0.005, 0.03, 0.2, 0.5, 0.9, 0.99])
@pytest.mark.parametrize("count", [10, 100])
def test_the_exact_coverage_holds_near_0_and_1(truth, count):
    intervals = [interval([1] * wins + [0] * (count - wins)) for wins in range(count + 1)]
    held = [wins for wins, (low, high) in enumerate(intervals) if low <= truth <= high]
    assert stats.binom.pmf(held, count, truth).sum() > 0.925


def test_intervals_cover_known_strengths_about_95_times_in_100():
    shares = coverage(agents=3, scenarios=3, games=20, spread=150, trials=250)
    assert shares == pytest.approx({"rating": 0.95, "bias": 0.95, "score": 0.95}, abs=0.035)


def test_a_scenario_s_bias_does_not_shrink_the_ratings():
    """The raw score here, 0.60, would suggest a lead of 70."""
    fit = rate(simulated(np.random.default_rng(0), [100, -100], [400, -400], 4000), 2, 2, resamples=10)
    assert (fit.agents[0] - fit.agents[1]).value == pytest.approx(200, abs=20)
    assert [bias.value for bias in fit.biases] == pytest.approx([400, -400], abs=30)


def test_a_sweep_gets_a_finite_rating_and_a_wide_interval():
    matchups = schedule([20], [[(0, 1), (1, 0)]])
    fit = rate([GameResult(each, "soviet" if each.us else "us", "", 1) for each in matchups], 2, 1)
    lead = fit.agents[0] - fit.agents[1]
    low, high = lead.interval()
    assert 0 < low < lead.value < 1000 < high < 3000
