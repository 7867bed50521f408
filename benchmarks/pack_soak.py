"""Games under rule packs, checked from every side as they go: python -m benchmarks.pack_soak --help

Moments must agree with what the engine works out from nothing. Some, and the first of each kind of decision,
must also survive being written down, and give a side nothing that varies with its enemy's secrets.
"""

import argparse
import random
from collections import Counter

import numpy as np

from benchmarks import soak
from tests.notation.playing import lively_action, through_json
from tests.secrets.logs import LogReader
from tests.secrets.twins import differences, twin_of
from ty_env import Game, View
from ty_env.content import ContentError, load_battle
from ty_env.content.battle import find_sources
from ty_env.content.options import PackRules, chosen
from ty_env.engine import entries
from ty_env.engine.questions import is_pack_verb
from ty_env.engine.records import game as records
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import Table
from ty_env.scripts import ScriptPlayer
from ty_env.terms import SIDES

PACK_MELEE = soak.MELEE.with_name("pack_melee.yaml")
LONGEST = 200_000
"""Decisions; a game that needs more is going round in circles."""


def random_options(chance: random.Random, scenario=soak.MELEE) -> dict:
    """About a third of the options, less any that clash with those drawn before."""
    options: dict = {}
    rules = list(PackRules.model_json_schema()["properties"].items())
    for name, rule in chance.sample(rules, len(rules) // 3):
        values = rule.get("enum", [0])[1:] or range(1, rule.get("maximum", 1) + 1)
        wider = options | {name: chance.choice(values)}
        try:
            find_sources(scenario, chosen(wider))
        except ContentError:
            continue
        options = wider
    return options


def given(view: View) -> dict:
    features = view.features()
    assert all(np.isfinite(part).all() for part in features), "a feature is not a number"
    return {
        "position": view.to_dict(),
        "legal actions": view.legal_actions().tolist(),
        **{name: part.tobytes() for name, part in features._asdict().items()},
    }


def contrast(ours: dict, theirs: dict, what: str) -> None:
    if names := differences(ours, theirs):
        first, second = ours["position"], theirs["position"]
        parts = [(first[key], second.get(key)) for key in first if first[key] != second.get(key)][:1]
        if parts and isinstance(parts[0][0], list):
            parts = [[[item for item in a if item not in b][:2] for a, b in (parts[0], parts[0][::-1])]]
        raise AssertionError(f"{what} differs in {names}: {parts}")


def check_invariants(game: Game) -> None:
    games, copies = Table(records.Game, 1), Table(records.Game, 1)
    entries.clone_game(game._battle.board, game._record, games.items[0], NONE)
    soak.check(game._battle, games, copies, ["as noted"])


def check_moment(game: Game, chance: random.Random) -> None:
    for side in SIDES:
        view = game.view(side)
        ours, sample = given(view), view.sample(chance.randrange(99))
        contrast(
            ours,
            given(View.from_dict(through_json(ours["position"]), scenario=game._battle)),
            f"{side}'s position",
        )
        contrast(ours, given(sample.view(side)), f"{side}'s view of a sample")
        if game._battle.options["fog"] != "none":
            contrast(ours, given(twin_of(game, side, chance).view(side)), f"{side}'s view of other secrets")
        for _ in range(12):
            if sample.to_act:
                sample.apply(lively_action(sample, chance))
        view.events(-20)
    again = Game.from_dict(through_json(game.view(None).to_dict()), 5, scenario=game._battle)
    assert again.digest() == game.clone(5).digest(), "the umpire's position gives another game"


def check_words(view: View, action: int) -> str:
    order = view.order(action)
    assert view.action(through_json(order)) == action, order
    assert view.describe(action)
    return order["do"]


def soak_game(battle, seed: int, script: str | None = None, every: int = 100, most: int = LONGEST) -> Counter:
    """Counts the orders that optional rules added. With no script, play is random but lively."""
    game, chance, met, added = Game(battle, seed), random.Random(seed), set(), Counter()
    player = ScriptPlayer(script, seed) if script else None
    reader = LogReader()
    for step in range(most):
        if not game.to_act:
            return added
        flow, view = game._record.flow, game.view(game.to_act)
        action = player.choose(battle.board, view._record) if player else lively_action(game, chance)
        kind = flow.stage, flow.question, action if is_pack_verb(action) else NONE
        try:
            if step % max(every // 10, 1) == 0:
                check_invariants(game)
            if kind not in met or step % every == 0:
                check_moment(game, chance)
            if flow.question or is_pack_verb(action):
                added[check_words(view, action)] += 1
            met.add(kind)
            game.apply(action)
            if battle.options["fog"] != "none":
                assert not (told := list(reader.secrets(game))), f"a log tells a secret: {told}"
        except Exception as error:
            error.add_note(f"{battle.id} {battle.chosen_options}, seed {seed}, {script}, step {step}")
            error.add_note(f"turn {game.turn}, {game.to_act} to decide {view.decision}, action {action}")
            raise
    assert most < LONGEST, f"{battle.id}, seed {seed}: the game does not end"
    return added


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default=soak.MELEE)
    parser.add_argument("--pack", action="append", default=[])
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--random-options", action="store_true", help="draw a set for each game")
    parser.add_argument("--script", help="such as doctrine; by default play is random")
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--every", type=int, default=100, help="decisions between full checks")
    parser.add_argument("--most", type=int, default=LONGEST, help="decisions in a game")
    settings, added = parser.parse_args(), Counter()
    for seed in range(settings.seed, settings.seed + settings.games):
        options = random_options(random.Random(seed), settings.scenario) if settings.random_options else {}
        options |= dict(option.split("=", 1) for option in settings.option)
        battle = load_battle(settings.scenario, settings.pack, options)
        added += soak_game(battle, seed, settings.script, settings.every, settings.most)
    print(f"No fault in {settings.games} games. New orders played: {dict(added.most_common())}")


if __name__ == "__main__":
    main()
