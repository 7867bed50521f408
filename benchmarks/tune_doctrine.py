"""Tune the weights of `doctrine` by play: python benchmarks/tune_doctrine.py --pairs 10000 --write

Each step plays one battle twice with the same dice, with every weight nudged one way and then the other,
and moves the weights toward the better result. Weights keep their signs, and a weight of 0 stays 0.
The opponent is `doctrine` itself in seven games of ten, and otherwise `greedy`. Only the base rules are used.
"""

import argparse
import re
import sys

import numpy as np

from ty_env.content import EIGHT, load_battle
from ty_env.engine.entries import play_out, start_game
from ty_env.engine.jit import items
from ty_env.engine.records.codes import MAX_UNITS, NONE, Aim, Status
from ty_env.engine.records.game import Game
from ty_env.files import read_yaml, write_atomically
from ty_env.observations import per_thread
from ty_env.script_weights import DOCTRINE_FILE, doctrine_from
from ty_env.scripts import script_named, seats_for

FIRST_SEED = 10**12
"""Game seeds start here, far from those of any evaluation."""
PRINTED = [*EIGHT, *(name for name in EIGHT if name != "langen_gap")]
"""Langen Gap takes as long as three others, so it comes up half as often."""
GENERATED = [f"generated.{size}.{number}" for number in range(24) for size in ("small", "medium")]
NUDGE = 0.4
"""In logarithms."""
PULL = 0.01
"""Back toward the starting weights, so that those that matter little do not wander."""
MATERIAL = 0.4
"""The worth of the forces left, beside a win. It tells close games from routs."""


def share_lost(board, game, side):
    units = game.units[side * MAX_UNITS : side * MAX_UNITS + board.armies[side].rows]
    lost = sum(board.kinds[unit.kind].value for unit in units if unit.status == Status.DESTROYED)
    return lost / board.armies[side].strength


def attacker_result(battle, attacker, defender, seed):
    board, game = battle.board, Game()
    start_game(board, battle.opening, game, seed, False)
    us, soviet = (defender, attacker) if board.attacker else (attacker, defender)
    play_out(
        battle.addresses,
        game,
        items(seats_for(us, soviet)),
        items(per_thread.threat_maps.table),
        per_thread.scratch,
        seed,
    )
    won = 0.5 if game.flow.winner == NONE else float(game.flow.winner == board.attacker)
    margin = share_lost(board, game, 1 - board.attacker) - share_lost(board, game, board.attacker)
    if board.goals[0].aim == Aim.KILL_RATIO:
        kills, losses = (game.sides[side].vehicles_lost for side in (1 - board.attacker, board.attacker))
        margin = (kills - board.goals[0].ratio * losses) / 10
    return won + MATERIAL * margin


def tune(doctrine, pairs, rate, seed):
    """The mean weights over the second half of the steps, as (attacker, defender) by name."""
    random, greedy = np.random.default_rng(seed), script_named("greedy")
    printed, generated = [load_battle(name) for name in PRINTED], [load_battle(name) for name in GENERATED]
    names, weights = list(doctrine["weights"]), np.array(list(doctrine["weights"].values()), float)
    start, shift, kept = weights, np.zeros_like(weights), []
    for step in range(pairs):
        battles = generated if random.random() < 0.2 else printed
        battle, nudge = battles[random.integers(len(battles))], NUDGE * random.choice((-1, 1), weights.shape)
        greedy_seat = random.choice((0, 1, NONE), p=(0.05, 0.25, 0.7))
        results = []
        for nudged in (weights * np.exp(nudge), weights * np.exp(-nudge)):
            script = doctrine_from({**doctrine, "weights": dict(zip(names, nudged, strict=True))}, {})
            seats = [greedy if seat == greedy_seat else script for seat in range(2)]
            results.append(attacker_result(battle, *seats, FIRST_SEED + seed * 10**7 + step))
        gains = (results[0] - results[1]) * np.array((greedy_seat != 0, -int(greedy_seat != 1)))
        shift += rate * (gains * nudge - PULL * shift)
        weights = start * np.exp(shift)
        if 2 * step >= pairs - 1:
            kept.append(weights)
        if step % 1000 == 999:
            print(f"{step + 1} of {pairs} pairs", file=sys.stderr)
    return dict(zip(names, np.mean(kept, axis=0), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pairs", type=int, default=10_000, help="of games")
    parser.add_argument("--rate", type=float, default=0.03, help="the size of a step")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--write", action="store_true", help="replace the weights file, instead of printing it"
    )
    given = parser.parse_args()
    if given.pairs < 1 or given.seed < 0:
        parser.error("--pairs must be at least 1, and --seed at least 0")
    text = DOCTRINE_FILE.read_text(encoding="utf-8")
    for name, pair in tune(read_yaml(DOCTRINE_FILE), given.pairs, given.rate, given.seed).items():
        text = re.sub(
            rf"(?m)^  {name}: \[.*\]", f"  {name}: [{round(pair[0], 3)}, {round(pair[1], 3)}]", text
        )
    if given.write:
        write_atomically(DOCTRINE_FILE, text)
    else:
        print(text, end="")


if __name__ == "__main__":
    main()
