"""Random games that linger where the rare decisions are, for property tests."""

import json
import os
import random
from collections import Counter
from functools import lru_cache
from pathlib import Path

import numpy as np

import ty_env
from ty_env.content.shipped import base_ids
from ty_env.engine.actions import HEXES, TARGETS, UNITS, Verb
from ty_env.notation.positions.facts import DECISIONS

SAMPLES = Path(__file__).parent.parent / "samples"
SMALL_WAR = SAMPLES / "small_war_v1.yaml"
FOGS = ("table", "double_blind", "none")
BATTLES = (*base_ids(), "generated.small.1", "generated.small.2", "generated.medium.3")
BASE_DECISIONS = set(DECISIONS) - {"special"}
ROUNDS = int(os.environ.get("TY_ENV_ROUNDS", "1"))
"""Above 1 for a longer search, with more seeds."""


def lively_action(game, chance):
    """Rarely ends a phase early, and often shells or moves onto a counter."""
    legal = game.legal_actions().tolist()
    if legal[0] <= Verb.END_PHASE and len(legal) > 1 and chance.random() < 0.7:
        legal = legal[1:]
    if Verb.COPPERHEAD in legal:
        return int(Verb.COPPERHEAD)
    if legal[-1] >= HEXES and chance.random() < 0.6:
        record = game._record
        enemy = 1 - record.flow.to_act
        units = record.units[enemy * (TARGETS - UNITS) :][: game._battle.board.armies[enemy].rows]
        near = {HEXES + unit.hex for unit in units if unit.hex >= 0}
        legal = [action for action in legal if action < HEXES or action in near] or legal
    return chance.choice(legal)


def played(scenario, seed, decisions=10**9, **options):
    game, chance = ty_env.Game(scenario, seed, options=options), random.Random(seed)
    while game.to_act and (decisions := decisions - 1) >= 0:
        game.apply(lively_action(game, chance))
    return game


@lru_cache(maxsize=64)
def moments(scenario, fog, seed, each=1):
    """Copies of one game: `each` for every kind of decision that it meets, drawn evenly, and its end."""
    game, chance = ty_env.Game(scenario, seed, options={"fog": fog}), random.Random(seed)
    met, kept = Counter(), {}
    while game.to_act:
        stage = game._record.flow.stage
        met[stage] += 1
        if (slot := chance.randrange(met[stage]) if met[stage] > each else met[stage] - 1) < each:
            kept[stage, slot] = game.clone()
        game.apply(lively_action(game, chance))
    return [*kept.values(), game]


def tour(scenario, fog, share=1.0):
    """A share of the moments of a game or, with `ROUNDS`, of several."""
    chance = random.Random(f"{Path(str(scenario)).name} {fog}")
    for _ in range(ROUNDS):
        games = moments(scenario, fog, chance.randrange(10**6))
        yield from chance.sample(games, max(1, round(share * len(games))))


def _copperhead_without_its_target():
    tanks = [{"side": "soviet", "id": id, "hex": "0607"} for id in ("111", "112")]
    units = [{"side": "us", "id": "YFS", "hex": "0207"}, tanks[0], tanks[1] | {"status": "destroyed"}]
    pending = {"landing": "0607", "landing_observer": "YFS", "landing_tank": "112"}
    position = {"phasing": "us", "decision": "substitute", "units": units, "pending": pending}
    return ty_env.Game.from_dict(position, 0, scenario=SMALL_WAR)


def one_of_each_decision():
    """From the small battle, by the decision's name."""
    found = {"substitute": _copperhead_without_its_target()}
    for seed in range(30):
        for game in moments(SMALL_WAR, "table", seed)[:-1]:
            found.setdefault(game.view(game.to_act).decision, game)
        if len(found) == len(BASE_DECISIONS):
            break
    return found


def after_set_up(scenario, seed):
    game, chance = ty_env.Game(scenario, seed), random.Random(seed)
    while game.turn == 0:
        game.apply(chance.choice(game.legal_actions()))
    return game


def through_json(data):
    return json.loads(json.dumps(data))


def same_features(a, b):
    return all(np.array_equal(x, y) for x, y in zip(a.features(), b.features(), strict=True))
