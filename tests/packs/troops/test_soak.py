"""Whole games with every option for troops on, checked for leaks, samples and positions as they go."""

from pathlib import Path

import pytest

from benchmarks.pack_soak import soak_game
from ty_env.content import load_battle
from ty_env.engine.packs.troops.records import Options

MELEE = Path(__file__).with_name("melee.yaml")
ALL = dict.fromkeys(Options.__annotations__, True)


@pytest.mark.parametrize("fog", ["table", "double_blind", "none"])
def test_games_hold_together_and_use_the_new_actions(fog):
    battle = load_battle(MELEE, [], ALL | {"fog": fog})
    played = sum((soak_game(battle, seed, every=25) for seed in range(3)), soak_game(battle, 3, "doctrine"))
    assert {"battle_speed", "dismount_weapon", "call_hooah"} <= played.keys()
