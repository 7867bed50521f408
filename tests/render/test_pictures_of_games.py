"""Pictures of positions from real games."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

import ty_env
from ty_env import render
from ty_env.content import EIGHT, load_battle

SVG = "{http://www.w3.org/2000/svg}"
EVERY = 150


def positions(battle):
    """From the set-up to the end of a random game, as each side and the umpire see it by turns."""
    game, chance, decisions = ty_env.Game(battle, seed=3), np.random.default_rng(3), 0
    while game.result is None:
        if decisions % EVERY == 0:
            yield game.view(("us", "soviet", None)[decisions // EVERY % 3]).to_dict()
        game.apply(chance.choice(game.legal_actions()))
        decisions += 1
    yield game.view(None).to_dict()


@pytest.mark.parametrize(
    ("scenario", "fog"), [*((scenario, "table") for scenario in EIGHT), ("first_blood", "double_blind")]
)
def test_every_counter_of_a_game_is_in_its_pictures(scenario, fog):
    battle = load_battle(scenario, options={"fog": fog})
    shown = list(positions(battle))
    for position in [*shown[:: 1 + len(shown) // 6], shown[-1]]:
        hexes = sorted(unit["hex"] for unit in position["units"] if unit["status"] == "on_map")
        tips = [tip.text for tip in ElementTree.fromstring(render.svg(position, battle)).iter(SVG + "title")]
        lines = [part for tip in tips for part in tip.split("; ") if re.match("(US|Soviet) (?!plot)", part)]
        listed = [line for line in render.text(position, battle).splitlines() if re.match(r"  \S", line)]
        for found in (lines, listed):
            assert sorted(re.findall(r"(?<!seen) at (\d{4})", "\n".join(found))) == hexes
    assert re.search("victory|Draw", render.text(shown[-1], battle))
    first, last = (render.pixels(position, battle, 0.25) for position in (shown[0], shown[-1]))
    assert first.shape == last.shape
    assert not np.array_equal(first, last)
