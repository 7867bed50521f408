"""One stored game of each scenario and pack, which shows any change to the rules, the data or the wording.

After a change that is meant: python tests/playthroughs/test_playthroughs.py
"""

import random
from pathlib import Path

import pytest

import ty_env
from ty_env.content import EIGHT
from ty_env.engine.actions import Verb

FOLDER = Path(__file__).parent
SEED = 1987
GAMES = {name: (name, []) for name in (*EIGHT, "firefight.breach", "fire_team.rhine_army", "force_eagle.t7")}
GAMES["house"] = ("first_blood", ["house"])
TOLD_ORDERS = ("move", "step", "enter", "fire")
UNTOLD_EVENTS = ("moves", "faces", "phase", "fires")


def random_action(view, chance):
    """Takes every shot, and otherwise any action. Python promises only `random()` to stay the same."""
    legal = view.legal_actions().tolist()
    if view.decision in ("firer", "target", "react") and legal[0] <= Verb.END_PHASE:
        legal = legal[1:]
    return legal[int(chance.random() * len(legal))]


def playthrough(name):
    scenario, packs = GAMES[name]
    game, chance = ty_env.Game(scenario, SEED, packs=packs), random.Random(SEED)
    lines, read, decisions = [f"{scenario}, seed {SEED}, random choices, as the umpire saw it"], 0, 0
    while game.to_act:
        view, turn = game.view(game.to_act), game.turn
        action = random_action(view, chance)
        if view.order(action)["do"] in TOLD_ORDERS:
            lines.append(f"> {view.describe(action)}")
        game.apply(action)
        decisions += 1
        events = game.view(None).events(read)
        read += len(events)
        lines += [event["text"] for event in events if event["event"] not in UNTOLD_EVENTS]
        if game.turn != turn or game.result:
            lines.append(f"= {decisions} decisions, {read} events, digest {game.digest()}")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("name", GAMES)
def test_the_stored_game_plays_as_it_did(name):
    stored = (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    assert playthrough(name).splitlines() == stored.splitlines()


if __name__ == "__main__":
    for name in GAMES:
        (FOLDER / f"{name}.txt").write_text(playthrough(name), encoding="utf-8", newline="\n")
