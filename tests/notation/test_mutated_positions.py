"""A mutated position is refused with its place, or else plays to the end. CI runs this with bounds checks."""

import random

import pytest

from tests.notation.mutating import try_mutants
from tests.notation.playing import FOGS, ROUNDS, SMALL_WAR, moments
from ty_env import ContentError, Game


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("fog", FOGS)
def test_a_mutated_position_is_refused_or_plays_to_its_end(fog, seed, decisions):
    chance = random.Random(f"{fog} {seed}")
    games = moments(SMALL_WAR, fog, seed) + moments("generated.small.1", fog, seed)[:4]
    games += decisions.values() if fog == "table" else moments(SMALL_WAR, fog, seed + 10**6)
    taken = try_mutants(chance.choices(games, k=200), chance)
    assert 30 < taken < 150


@pytest.mark.parametrize("data", [None, 3, "position", [], {1: 2}, {}, {"scenario": 4, "units": [None]}])
def test_what_is_no_position_is_refused(data):
    with pytest.raises(ContentError, match=r"^position"):
        Game.from_dict(data)
