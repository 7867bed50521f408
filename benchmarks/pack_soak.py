"""Games under rule packs, checked from every side as they go: python -m benchmarks.pack_soak --help

Moments must break no invariant of soak.py, and logs tell no secret. Some moments, and the first of each kind
of decision, must also survive being written down, and give a side nothing that varies with enemy secrets.
"""

import argparse
import os
import pickle
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import soak
from tests.notation.playing import FOGS, lively_action, through_json
from tests.secrets.logs import LogReader
from tests.secrets.twins import differences, leaked_fields, twin_of
from ty_env import Game, View
from ty_env.content import Battle, ContentError, load_battle, scenarios
from ty_env.content.battle import find_sources
from ty_env.content.options.choices import PackRules, chosen
from ty_env.engine import entries
from ty_env.engine.features.rows import HIGHEST, LOWEST
from ty_env.engine.loop.questions import is_pack_verb
from ty_env.engine.records import game as records
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import Table
from ty_env.scripts import ScriptPlayer
from ty_env.terms import SIDES

PACK_MELEE = soak.MELEE.with_name("pack_melee.yaml")
THREE = ["house", "firefight", "fire_team"]
EXTRAS = (
    ("force_eagle.h1", {"variants": "S4b S5 U3c U6 U12b"}),
    ("warthogs", {"time_warp": "W1"}),
    ("first_blood", {"time_warp": "W2"}),
    ("force_eagle.t4", {"time_warp": "W3"}),
)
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


def mixtures(seed: int) -> list[tuple]:
    """Scenarios, packs and options, on small maps. Three seeds in a row give each every kind of fog."""
    chance, night = random.Random(seed), {"night_battle": True}
    battles = [(soak.MELEE, [pack], {}) for pack in THREE]
    battles += [(soak.MELEE, THREE, night), (PACK_MELEE, [], {})]
    battles += [(PACK_MELEE, ["force_eagle", *THREE], options) for options in ({}, night)]
    battles += [(scenario, [], random_options(chance, scenario)) for scenario in (soak.MELEE, PACK_MELEE)]
    return _in_fogs(battles, seed)


def shipped(seed: int) -> list[tuple]:
    """The same for the packs' own scenarios, with some variants and the time warps."""
    names = [name for name in scenarios() if name.split(".")[0] in (*THREE, "force_eagle")]
    return _in_fogs([(name, [], {}) for name in names] + [(name, [], extra) for name, extra in EXTRAS], seed)


def _in_fogs(battles: list[tuple], seed: int) -> list[tuple]:
    return [
        (scenario, packs, options | {"fog": FOGS[(seed + place) % len(FOGS)]})
        for place, (scenario, packs, options) in enumerate(battles)
    ]


def given(view: View) -> dict:
    features = view.features()
    assert all(np.isfinite(part).all() for part in features), "a feature is not a number"
    for part in (features.globals, features.units, features.action_rows):
        assert np.all((part >= LOWEST) & (part <= HIGHEST)), "a feature is outside the observation space"
    return {
        "position": view.to_dict(),
        "legal actions": view.legal_actions().tolist(),
        **{name: part.tobytes() for name, part in features._asdict().items()},
    }


def as_sent(view: View) -> dict:
    return {"memory": bytes(view._record), "pickle": pickle.dumps(view), "events": view.events(-20)}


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
            # Both are derived afresh, since a unit's best shot lingers from the last reaction window.
            same, twin = twin_of(game, side, chance, ()).view(side), twin_of(game, side, chance).view(side)
            contrast(ours | as_sent(same), given(twin) | as_sent(twin), f"{side}'s view of other secrets")
            assert not (leaked := leaked_fields(game, side, chance)), f"{side}'s view leaks {leaked}"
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


def chosen_battles(settings: argparse.Namespace, seed: int) -> Iterator[Battle]:
    options = dict(option.split("=", 1) for option in settings.option)
    if settings.random_options:
        options = random_options(random.Random(seed), settings.scenario or soak.MELEE) | options
    if settings.scenario or settings.pack or options:
        yield load_battle(settings.scenario or soak.MELEE, settings.pack, options)
    else:
        for scenario, packs, options in mixtures(seed) + shipped(seed):
            yield load_battle(scenario, packs, options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", help="by default a small one, or all if no pack or option is given")
    parser.add_argument("--pack", action="append", default=[])
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--random-options", action="store_true", help="draw a set for each game")
    parser.add_argument("--script", help="such as doctrine; by default play is random")
    parser.add_argument("--games", type=int, default=3, help="of each battle")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--every", type=int, default=500, help="decisions between full checks")
    parser.add_argument("--most", type=int, default=3000, help="decisions in a game")
    parser.add_argument("--quick", type=int, default=10, help="whole games beside each, for invariants alone")
    settings, added = parser.parse_args(), Counter()
    if min(settings.games, settings.every, settings.most, settings.quick) < 1:
        parser.error("--games, --every, --most and --quick must be 1 or more")
    if not all("=" in option for option in settings.option):
        parser.error("--option takes KEY=VALUE")
    os.environ["NUMBA_BOUNDSCHECK"] = "1"  # Numba reads it when the engine first runs.
    for seed in range(settings.seed, settings.seed + settings.games):
        for battle in chosen_battles(settings, seed):
            print(
                Path(battle.id).name, *battle.packs, f"fog {battle.options['fog']}, seed {seed}", flush=True
            )
            soak.soak(battle, settings.quick, 150, soak.new_tally(), first=seed * settings.quick)
            added += soak_game(battle, seed, settings.script, settings.every, settings.most)
    print(f"No fault. New orders played: {dict(added.most_common())}")


if __name__ == "__main__":
    main()
