"""A small share of benchmarks/soak.py."""

import hashlib

import pytest

from benchmarks import soak
from ty_env import Batch, Game
from ty_env.content import load_battle
from ty_env.engine import entries
from ty_env.engine.records import game as records
from ty_env.engine.records.codes import Status
from ty_env.engine.records.fields import Table


def test_random_games_of_every_battle_end_and_break_no_invariant():
    played = soak.new_tally()
    for title, battle in soak.battles():
        assert soak.soak(battle, 6, 60, played).total() == 6, title


def test_random_games_use_every_kind_of_action():
    played = soak.new_tally()
    soak.soak(load_battle(soak.MELEE), 1500, 200, played)
    soak.soak(load_battle("race_to_the_bridge"), 1, 200, played)
    assert soak.kinds_played(played) == soak.KINDS


@pytest.mark.parametrize("fog", ["table", *soak.FOGS])
def test_spotting_marks_and_legal_actions_equal_a_recomputation_after_every_decision(fog):
    assert soak.soak(load_battle(soak.MELEE, options={"fog": fog}), 12, 1, soak.new_tally()).total() == 12


@pytest.mark.parametrize(
    ("field", "value", "fault"), [("spent", 99, "MOVE-1"), ("spotted", False, "afresh"), ("hex", 0, "afresh")]
)
def test_the_soak_notices_a_planted_fault(field, value, fault):
    game = Game(soak.MELEE, 0)
    while game.turn == 0:
        game.apply(game.legal_actions()[-1])
    games, copies = Table(records.Game, 1), Table(records.Game, 1)
    entries.clone_game(game._battle.board, game._record, games.items[0], 0)
    soak.check(game._battle, games, copies, [0])
    unit = next(u for u in games.items[0].units if u.status == Status.ON_MAP and u.spotted and u.partner < 0)
    setattr(unit, field, value)
    with pytest.raises(AssertionError, match=fault):
        soak.check(game._battle, games, copies, [0])


def test_play_never_writes_to_the_board_or_the_opening():
    battle = load_battle(soak.MELEE)

    def checksum(*tables):
        return [hashlib.sha256(table.array.tobytes()).digest() for table in tables]

    before = checksum(battle.boards, battle.openings)
    soak.soak(battle, 50, 100, soak.new_tally())
    game = Game(battle, 1)
    while game.to_act:
        view = game.view(game.to_act)
        view.observation("planes", action_features=True)
        view.sample(0).playout("greedy" if game.turn == 2 else "random", 0)
        game.apply(view.legal_actions()[len(view.legal_actions()) // 2])
    assert checksum(battle.boards, battle.openings) == before
    batch = Batch(battle, games=8, seed=0)
    batch.reset()
    for _ in range(400):
        batch.step(batch.scripted_actions("greedy"))
    assert checksum(battle.boards, battle.openings) == before
