"""Tune the numbers of `planner` by play: python benchmarks/tune_planner.py --pairs 20000 --write

Each step plays one side of one battle twice with the same dice, with that side's numbers nudged one way and
then the other, and moves them toward the better result. A number keeps its sign, and 0 stays 0.
The factors of a circumstance move only in battles where it has been seen to hold.
"""

import argparse
import copy
import re
import sys

import numpy as np
from tune_doctrine import share_lost

from ty_env.content import EIGHT, load_battle
from ty_env.engine.entries import play_out, seed_rng, start_game
from ty_env.engine.jit import items
from ty_env.engine.players.platoons.tactics import Circumstance, Factor
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.game import Game
from ty_env.files import read_yaml, write_atomically
from ty_env.observations import per_thread
from ty_env.script_weights import PLANNER_FILE, planner_from
from ty_env.scripts import script_named, seats_for

FIRST_SEED = 2 * 10**12
"""Game seeds start here, far from those of any evaluation."""
GENERATED = {"small": 120, "medium": 80, "large": 40}
PRINTED_SHARE = 0.4
OPPONENTS = {
    "doctrine": 0.75,
    "planner": 0.15,
    "doctrine:bold": 0.025,
    "doctrine:cautious": 0.025,
    "greedy": 0.05,
}
FIXED = {"flank_chance", "pincer", "variety", "transport", "direct", "mass", "exploit", "blocked"}
"""What keeps the plans varied, a switch, a saving of time, and shares that would drift past 1."""
NUDGE = 0.35
"""In logarithms."""
PASSING = 3
"""How many of the circumstances of a unit or a moment are nudged in one step."""
PULL = 0.005
"""Back toward the starting numbers, so that those that matter little do not wander."""
MATERIAL = 0.45
"""The worth of the forces left, beside a win. It tells close games from routs."""
MORALE = 0.4
"""The worth of all a side's morale points, beside all its force."""


def morale_lost(game, side):
    breaking = game.sides[side].orders.breaking
    return MORALE * min(game.sides[side].losses / breaking, 1.0) if breaking > 0 else 0.0


def play(battle, side, script, opponent, seed):
    """The side's score, its lead in losses, and the circumstances that it met, as bits.

    Games with one seed share their luck while they are alike.
    """
    board, game = battle.board, Game()
    seats = seats_for(*((opponent, script) if side else (script, opponent)))
    start_game(board, battle.opening, game, seed, False)
    for number, seat in enumerate(seats.items):
        seed_rng(seat.rng, 3 * seed + number)
        seat.rng.paired = game.dice.paired = True
    maps = items(per_thread.threat_maps.table)
    play_out(battle.addresses, game, items(seats), maps, per_thread.scratch, NONE)
    score = 0.5 if game.flow.winner == NONE else float(game.flow.winner == side)
    lead = share_lost(board, game, 1 - side) - share_lost(board, game, side)
    return (
        score,
        lead + morale_lost(game, 1 - side) - morale_lost(game, side),
        seats.items[side].commands[side].met,
    )


def tunable(planner):
    """The pairs of numbers in the file's data, in the file's order, each with its circumstance or NONE."""
    tables = [
        (NONE, table) for table in (planner["weights"], planner["conduct"], *planner["orders"].values())
    ]
    tables += [(Circumstance[name.upper()], table) for name, table in planner["circumstances"].items()]
    return [
        (name, pair, of) for of, table in (*tables, (NONE, planner["plan"])) for name, pair in table.items()
    ]


def nudges(random, factors, circumstances, met):
    """The direction of a step for each number, and the share of it that is tried in play.

    The circumstances of a battle all hold at once, so they take the same direction and share one nudge.
    """
    held = [each for each in Circumstance if met >> each & 1]
    lasting = [each for each in held if each < Circumstance.LIGHT_VEHICLE]
    passing = random.permutation(held[len(lasting) :])[:PASSING]
    shared = np.isin(circumstances, lasting)
    own = (circumstances == NONE) | np.isin(circumstances, passing)
    signs = own * random.choice((-1, 1), len(own)) + shared * random.choice((-1, 1), len(Factor))[factors]
    return NUDGE * signs, np.where(shared, 1 / max(len(lasting), 1), 1.0)


def tune(planner, battles, shares, pairs, rate, seed):
    """The mean numbers over the second half of the steps, in the order of `tunable`."""
    random, planner = np.random.default_rng(seed), copy.deepcopy(planner)
    opponents, entries = [script_named(name) for name in OPPONENTS], tunable(planner)
    start = np.array([pair for _, pair, _ in entries], float)
    free = np.array([name not in FIXED for name, _, _ in entries])
    factors = np.array([0 if of == NONE else Factor[name.upper()] for name, _, of in entries])
    circumstances = np.array([of for _, _, of in entries])
    shift, total, met = np.zeros_like(start), np.zeros_like(start), np.zeros((len(battles), 2), int)
    closeness = np.full((len(battles), 2), 0.3)  # Seats whose result is in doubt come up more often.
    for step in range(pairs):
        chances = (shares[:, None] * (0.08 + closeness)).ravel()
        number, role = divmod(random.choice(len(chances), p=chances / chances.sum()), 2)
        nudge, tried = nudges(random, factors, circumstances, met[number, role])
        battle, nudge = battles[number], free * nudge
        opponent = opponents[random.choice(len(opponents), p=list(OPPONENTS.values()))]
        results = []
        for sign in (1, -1):
            values = start[:, role] * np.exp(shift[:, role] + sign * tried * nudge)
            for (_, pair, _), value in zip(entries, values.tolist(), strict=True):
                pair[role] = value
            side, dice = battle.board.attacker ^ role, FIRST_SEED + seed * 10**7 + step
            *result, bits = play(battle, side, planner_from(planner, {}), opponent, dice)
            results.append(result)
            met[number, role] |= bits
        won, lead = np.subtract(*results)
        closeness[number, role] += 0.1 * (abs(won) - closeness[number, role])
        shift[:, role] += rate * ((won + MATERIAL * lead) * nudge - PULL * shift[:, role] * (nudge != 0))
        total += shift * (step >= pairs // 2)
        if step % 5000 == 4999:
            print(f"{step + 1} of {pairs} pairs", file=sys.stderr)
    return start * np.exp(total / (pairs - pairs // 2))


def rewritten(text, numbers):
    """The file's text with new numbers in place of all those before the styles."""
    pairs = iter(numbers.round(3).tolist())
    head, marker, styles = text.partition("\nstyles:")
    return re.sub(r"(?m)^( +\w+: )\[.*\]", lambda found: f"{found[1]}{next(pairs)}", head) + marker + styles


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pairs", type=int, default=20_000, help="of games")
    parser.add_argument("--rate", type=float, default=0.03, help="the size of a step")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="replace the file, instead of printing it")
    given = parser.parse_args()
    if given.pairs < 1 or given.seed < 0:
        parser.error("--pairs must be at least 1, and --seed at least 0")
    generated = [f"generated.{size}.{number}" for size, count in GENERATED.items() for number in range(count)]
    shares = [PRINTED_SHARE / len(EIGHT)] * len(EIGHT) + [(1 - PRINTED_SHARE) / len(generated)] * len(
        generated
    )
    battles = [load_battle(name) for name in (*EIGHT, *generated)]
    numbers = tune(read_yaml(PLANNER_FILE), battles, np.array(shares), given.pairs, given.rate, given.seed)
    text = rewritten(PLANNER_FILE.read_text(encoding="utf-8"), numbers)
    if given.write:
        write_atomically(PLANNER_FILE, text)
    else:
        print(text, end="")


if __name__ == "__main__":
    main()
