"""What the tests of the rules for troops share."""

from tests.notation.playing import through_json
from tests.rules.kit import FIRST, MOVE, battle
from ty_env import Game, View
from ty_env.scripts import ScriptPlayer


def field(us, soviet, *on, options=None, **terms):
    """The US attacks, nothing is concealed, and the options named are on. At the US's First Attacks."""
    terms = {"attacker": "us", "concealment": False} | terms
    return battle(us, soviet, options=dict.fromkeys(on, True) | (options or {}), **terms).until("us", FIRST)


def moving(us, soviet, *on, **terms):
    return field(us, soviet, *on, **terms).until("us", MOVE)


def check_positions(table):
    """The game survives being written down, and each side's view is that of its own samples."""
    game = table.game
    again = Game.from_dict(through_json(game.view(None).to_dict()), 5, scenario=game._battle)
    assert again.digest() == game.clone(5).digest()
    assert again.legal_actions().tolist() == game.legal_actions().tolist()
    for side in ("us", "soviet"):
        position = game.view(side).to_dict()
        assert View.from_dict(through_json(position), scenario=game._battle).to_dict() == position
        assert game.view(side).sample(1).view(side).to_dict() == position


def advised(table):
    """What `doctrine` would do, by name."""
    view = table.game.view(table.game.to_act)
    return table._action_name(int(ScriptPlayer("doctrine", 0).choose(table.board, view._record)))
