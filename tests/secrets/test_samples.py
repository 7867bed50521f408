"""A view is enough: to list the legal actions, and to draw a game that fits it."""

import pickle
import random

import pytest

from tests.notation.playing import BATTLES, FOGS, SMALL_WAR, after_set_up, played, same_features, tour
from tests.secrets.twins import twin_of
from ty_env import Game, View
from ty_env.engine.loop.play import list_legal
from ty_env.engine.records.codes import Stage
from ty_env.engine.records.fields import duplicate
from ty_env.engine.rules.combat.targets import find_shots
from ty_env.terms import SIDES

EVERY_BATTLE = pytest.mark.parametrize(
    "scenario", [*BATTLES, SMALL_WAR], ids=lambda name: getattr(name, "stem", name)
)


def relisted(view):
    record = duplicate(view._record)
    if record.flow.stage in (Stage.FIRER, Stage.REACT):
        find_shots(view._battle.board, record, record.flow.to_act)
    list_legal(view._battle.board, record)
    return record.legal[: record.legal_count]


@pytest.mark.parametrize("fog", FOGS)
@EVERY_BATTLE
def test_a_view_alone_gives_the_legal_actions_and_samples_that_show_it_again(scenario, fog):
    chance = random.Random(0)
    for game in tour(scenario, fog, share=1 if scenario == SMALL_WAR else 0.25):
        if game.to_act:
            assert relisted(game.view(game.to_act)) == game.legal_actions().tolist()
        for side in SIDES:
            view, seed = game.view(side), chance.randrange(10**6)
            sample = view.sample(seed)
            assert sample.view(side).to_dict() == view.to_dict()
            assert same_features(sample.view(side), view)
            assert (
                fog == "none"
                or twin_of(game, side, chance).view(side).sample(seed).digest() == sample.digest()
            )
            assert sample.playout("random", seed).turn >= game.turn


@pytest.mark.parametrize("fog", FOGS[:2])
@EVERY_BATTLE
def test_a_sample_is_a_position_that_could_arise(scenario, fog):
    for game in tour(scenario, fog, share=1 if scenario == SMALL_WAR else 0.1):
        for side in SIDES:
            position = game.view(side).sample(1).view(None).to_dict()
            assert View.from_dict(position).to_dict() == position


def test_samples_vary_in_their_secrets_and_dice():
    game = after_set_up("first_blood", 0)

    def dummies(game):
        return frozenset(
            unit["hex"] for unit in game.view(None).to_dict()["units"] if unit["type"] == "dummy"
        )

    samples = [game.view("soviet").sample(seed) for seed in range(1, 13)]
    assert len({sample.view(None).key() for sample in samples}) == 12
    assert len({sample._record.dice.key for sample in samples} | {game._record.dice.key}) == 13
    assert len({dummies(sample) for sample in samples}) > 1


def test_a_view_of_a_bought_force_names_no_purchase(tmp_path):
    def battle(name, tanks):
        force = "{format: ty-env force, version: 1, size: small, side: %s, mission: %s, buy: {%s}}"
        (tmp_path / "battle.yaml").write_text(
            "format: ty-env scenario\nversion: 1\nmap: map 1\nattacker: soviet\nsize: small\n"
            f"us: {{purchase: {force % ('us', name, tanks)}}}\n"
            f"soviet: {{purchase: {force % ('soviet', 'break', 'T-72 platoon: 2')}}}\n"
        )
        return Game(tmp_path / "battle.yaml", 0)

    games = [battle("hold", "M1 platoon: 1"), battle("delay", "M3 platoon: 1")]
    views = [game.view("soviet") for game in games]
    assert games[0].view("us").key() != games[1].view("us").key()
    assert views[0].to_dict() == views[1].to_dict()
    assert pickle.dumps(views[0]) == pickle.dumps(views[1])
    assert bytes(games[0]._battle.board.kinds) == bytes(games[1]._battle.board.kinds)
    for side in SIDES:
        view = played(tmp_path / "battle.yaml", 0, 120).view(side)
        assert same_features(View.from_dict(view.to_dict()), view)
