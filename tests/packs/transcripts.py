"""Prints what the engine makes of games under the packs, for comparing its two forms."""

import random

from benchmarks.pack_soak import PACK_MELEE
from tests.engine.test_parity import fingerprint
from tests.notation.playing import lively_action
from ty_env import Game
from ty_env.engine.jit.registry import ENGINE

EVERY = 50
GAMES = [
    (["force_eagle"], {}),
    (["force_eagle", "house", "firefight", "fire_team"], {"fog": "double_blind", "night_battle": True}),
]


def transcript():
    """Dice at every decision; records, features and a sample at some, since uncompiled they are slow."""
    for packs, options in GAMES:
        game, chance = Game(PACK_MELEE, 0, packs=packs, options=options), random.Random(0)
        for step in range(400):
            if game.to_act and step % EVERY == 0:
                view = game.view(game.to_act)
                yield f"{fingerprint(game, view)} {view.sample(step).digest()}"
            if game.to_act:
                game.apply(action := lively_action(game, chance))
                yield f"{action} {game._record.dice.count}"
        yield game.digest()


if __name__ == "__main__":
    print(ENGINE, *transcript(), sep="\n")
