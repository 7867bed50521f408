"""Random games of every scenario with bounds checks on: python benchmarks/soak.py [--games N] [--every N]

It plays every scenario and variant, three generated battles, and `melee.yaml`, a small battle with nearly
every rule in it. Some are played again under each kind of fog.

Compiled code checks the list of legal actions at every decision. Stacking, entry, waves, morale, passengers,
losses, stocks and spotting are checked here with NumPy, every `--every` decisions and at each game's end. It
fails if an invariant breaks, or if some kind of action is never played.
"""

import argparse
import os
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np

from ty_env.content import load_battle, scenarios
from ty_env.engine import entries
from ty_env.engine.actions import DIRECTIONS, HEXES, TARGETS, UNITS, Verb
from ty_env.engine.jit import items
from ty_env.engine.loop.soak import play_at_random
from ty_env.engine.packs.gunnery.records import Wound
from ty_env.engine.packs.troops.records import Pace
from ty_env.engine.records.codes import MAX_UNITS, NONE, Category, Ending, Mark, Phase, Stage, Status, Weapon
from ty_env.engine.records.fields import Table
from ty_env.engine.records.game import Dice, Game

MELEE = Path(__file__).with_name("melee.yaml")
FOGS = ("double_blind", "none")
SIDE_BY_SIDE = 50
KIND_FIELDS = ("restricted", "missile", "missile_limit", "movement")
KINDS = {
    *(verb.name.lower() for verb in Verb),
    *(f"decision {stage.name.lower()}" for stage in Stage if stage < Stage.SPECIAL),
    *(f"{weapon.name.lower()} target" for weapon in Weapon),
    *("direction", "unit", "hex", "mount", "step", "destination", "board at set-up", "flak in reaction"),
}
"""Of the base game."""
CHANGED_BY = {
    "MOVE-4": ("british_drill", "mounted_fire", "tank_riders"),
    "MOR-1": ("hooah",),
    "AMMO-1": ("ammunition", "helicopter_loads", "blind_fire"),
    "SPOT-2 holds off spotters": ("recce_spotting",),
}
"""The options under which an invariant does not hold."""


def battles():
    """Names and battles: all that are shipped, some generated ones, and the other kinds of fog."""
    names = [*scenarios(), "generated.small.1", "generated.medium.2", "generated.large.3"]
    chosen = [(name, "table") for name in [*names, MELEE]]
    chosen += [(name, fog) for name in ("first_blood", "hill_214.stragglers", MELEE) for fog in FOGS]
    for name, fog in chosen:
        title = getattr(name, "stem", name) + ("" if fog == "table" else f", fog {fog}")
        yield title, load_battle(name, options={} if fog == "table" else {"fog": fog})


def kinds_played(played):
    found = {f"decision {Stage(stage).name.lower()}" for stage in np.flatnonzero(played.sum(axis=1))}
    found |= {verb.name.lower() for verb in Verb if played[:, verb].any()}
    flak = slice(TARGETS + Weapon.FLAK * MAX_UNITS, HEXES)
    blocks = {
        "direction": played[:, DIRECTIONS:UNITS],
        "unit": played[:, UNITS:TARGETS],
        "hex": played[:, HEXES],
        "mount": played[Stage.MOVE, UNITS:TARGETS],
        "step": played[Stage.MOVE, DIRECTIONS:UNITS],
        "destination": played[Stage.MOVE, HEXES],
        "board at set-up": played[Stage.PLACE, UNITS:TARGETS],
        "flak in reaction": played[Stage.REACT_TARGET, flak],
    }
    for weapon in Weapon:
        blocks[f"{weapon.name.lower()} target"] = played[:, TARGETS + weapon * MAX_UNITS :][:, :MAX_UNITS]
    return found | {name for name, counts in blocks.items() if counts.any()}


def side_faults(board, games, side):
    """Each invariant of one army, with where it is broken, by game."""
    first = side * MAX_UNITS
    units = games["units"][:, first : first + board["armies"][side]["rows"]]
    flow, game = games["flow"], np.arange(len(games))[:, None]
    kind = {name: board["kinds"][name][units["kind"]] for name in KIND_FIELDS}
    status, category, hex = units["status"], units["category"], np.maximum(units["hex"], 0)
    on_map, riding, dead = status == Status.ON_MAP, status == Status.RIDING, status == Status.DESTROYED
    vehicle, troop = category == Category.VEHICLE, category == Category.TROOP
    carries = vehicle | board["packed"]
    linked, own = (units["partner"] != NONE) & (status != Status.ABSENT), first + np.arange(units.shape[1])
    row = np.maximum(units["partner"] - first, 0)
    partner = {name: units[name][game, row] for name in ("partner", "hex", "status")}
    moving = (flow["active"][:, None] == own) & (flow["phase"][:, None] == Phase.MOVE)
    stuck = units["damaged"] | (units["shown"]["wound"] == Wound.HULL)
    parked = on_map & vehicle & ~stuck & ~moving & (units["bridge"] < 2)
    stacks = np.bincount((game * board["size"] + hex)[parked], minlength=len(games) * int(board["size"]))
    barred = kind["restricted"] * np.where(kind["missile"] > 0, 1 << Weapon.MISSILE, 7)
    limit = np.where(
        board["options"]["limited_ammo"] & (kind["missile_limit"] > 0), kind["missile_limit"], 99
    )
    orders = games["sides"][:, side]["orders"]
    allowance = 2 * kind["movement"].astype(int) + 4 * (units["shown"]["pace"] == Pace.SPEEDING)
    wrecked = games["marks"][game, hex] & Mark.WRECK != 0
    lost_aloft = (units["hex"] == NONE) & board["packs"]["airborne"]
    state, army = games["sides"][:, side], board["armies"][side]
    has_moved = ((flow["phase"] == Phase.LAST_ATTACKS) & (flow["phasing"] == side))[:, None]
    place = game * board["size"] + hex
    overfull = np.bincount(place[on_map & vehicle], minlength=len(stacks))[place] > 4
    held = (
        stuck | units["halted"] | units["out_of_command"] | units["frozen"] | (units["fired"] & barred != 0)
    )
    could_leave = on_map & vehicle & ~held & (units["spent"] == 0) & ~board["packed"]
    due = (army["must_enter"][: units.shape[1]] != 0) & ~board["packed"]
    due = due & (has_moved | ((flow["turn"] > 1) & (state["waves_used"] == 0))[:, None])
    flies = (category == Category.HELICOPTER) | (category == Category.AIRCRAFT)
    faults = {
        "RUL-8": due & (status == Status.WAITING),
        "RUL-9": has_moved & overfull & could_leave,
        "RUL-27": state["broken"] & (orders["breaking"] == 0),
        "RUL-58": state["wave_due"] & (flow["stage"] != Stage.OVER),
        "AIR-1": flies & (status == Status.UNPLACED),
        "MOVE-1": (vehicle | troop) & (units["spent"] > np.maximum(allowance, 6)),
        "MOVE-4": units["moved"] & (units["fired"] & barred != 0),
        "MOR-1": (units["points"] * dead).sum(axis=1) != games["sides"][:, side]["losses"],
        "AMMO-1": units["missiles_fired"] > limit,
        "AIR-5": units["passes"] > 3,
        "a unit on the map has a hex": on_map & ((units["hex"] < 0) | (units["hex"] >= board["size"])),
        "partners name each other": linked & (partner["partner"] != own) & ~(riding & board["packed"]),
        "a carrier names a passenger": riding & (partner["partner"] == NONE),
        "a passenger is with its carrier": riding & (~linked | ~troop | (partner["hex"] != units["hex"])),
        "a carrier's partner rides": linked & ~riding & (~carries | (partner["status"] != Status.RIDING)),
        "STACK-1": stacks > 4,
        "REACT-1": units["moved"] & units["in_position"],
        "RES-1": (units["damaged"] & troop) | ((units["pinned"] > 0) & vehicle),
        "a wreck lies where a vehicle died": dead & vehicle & ~lost_aloft & ~wrecked,
        "SPOT-1": units["spotted"] & ~on_map,
        "SPOT-2 holds off spotters": units["spotted"] & units["concealed"],
        "SPOT-2": on_map & units["concealed"] & ~board["hexes"]["cover"][hex],
        "DUM-1": (category == Category.DUMMY) & (units["spotted"] | (units["spent"] > 0)),
        "ARTY-4": (orders["stock"] < 0).any(axis=1) | (orders["salvoes"] < 0),
    }
    changed = {name for name, options in CHANGED_BY.items() if any(board["packs"][key] for key in options)}
    return {name: broken for name, broken in faults.items() if name not in changed}


def derived_faults(board, games, fresh):
    """Whatever the engine keeps up to date step by step must equal what it works out from nothing."""
    counts = games["legal_count"]
    width = counts.max()
    listed = np.arange(width) < counts[:, None]
    faults = {
        "legal actions": ((games["legal"][:, :width] != fresh["legal"][:, :width]) & listed).any(axis=1)
        | (counts != fresh["legal_count"]),
        "marks": games["marks"][:, : board["size"]] != fresh["marks"][:, : board["size"]],
    }
    for side in range(2):
        rows = slice(side * MAX_UNITS, side * MAX_UNITS + board["armies"][side]["rows"])
        for field in ("spotted", "seems_spotted"):
            faults[f"{field} of side {side}"] = (
                games["units"][field][:, rows] != fresh["units"][field][:, rows]
            )
    return {f"{name} as worked out afresh": broken for name, broken in faults.items()}


def check(battle, games, copies, seeds):
    for game, copy in zip(games.items, copies.items, strict=True):
        entries.clone_game(battle.board, game, copy, NONE)
        entries.restore_game(battle.board, copy)
    board, flow = battle.boards.array[0], games.array["flow"]
    over = flow["stage"] == Stage.OVER
    ending = {
        "SEQ-1": flow["turn"] > board["turns"],
        "only a set-up breaks off a turn": (flow["wave_after"] != 0) & (flow["phase"] != Phase.SETUP),
        "a game ends with a reason and nobody to act": (over != (flow["ending"] != Ending.NONE))
        | (over != (flow["to_act"] == NONE)),
    }
    sides = [side_faults(board, games.array, side) for side in range(2)]
    for faults in (ending, *sides, derived_faults(board, games.array, copies.array)):
        for name, broken in faults.items():
            if broken.any():
                game = broken.reshape(len(seeds), -1).any(axis=1).argmax()
                raise AssertionError(f"{battle.id}, seed {seeds[game]}, turn {flow['turn'][game]}: {name}")


def soak(battle, count, every, played, first=0):
    """Play games with the seeds from `first` on, add their actions to `played`, and count their endings."""
    width = min(count, SIDE_BY_SIDE)
    games, copies, rng, endings = Table(Game, width), Table(Game, width), Dice(), Counter()
    entries.seed_rng(rng, count)
    seeds, waiting, idle, busy = (
        [0] * width,
        list(range(first, first + count))[::-1],
        list(range(width)),
        set(),
    )
    while waiting or busy:
        while waiting and idle:
            busy.add(slot := idle.pop())
            seeds[slot] = waiting.pop()
            entries.start_game(battle.board, battle.opening, games.items[slot], seeds[slot], False)
        play_at_random(battle.board, items(games), rng, every, played)
        check(battle, games, copies, seeds)
        for slot in busy.intersection(np.flatnonzero(games.array["flow"]["ending"]).tolist()):
            endings[Ending(games.items[slot].flow.ending).name.lower()] += 1
            busy.remove(slot)
            idle.append(slot)
    return endings


def new_tally():
    return np.zeros((Stage.OVER, HEXES + 1), np.int64)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="of each battle (default 2000)")
    parser.add_argument("--every", type=int, default=100, help="decisions between full checks (default 100)")
    arguments = parser.parse_args()
    if min(arguments.games, arguments.every) < 1:
        parser.error("--games and --every must be 1 or more")
    os.environ["NUMBA_BOUNDSCHECK"] = "1"  # Numba reads it when the engine first runs.
    played = new_tally()
    for title, battle in battles():
        began, before = time.perf_counter(), played.sum()
        endings = soak(battle, arguments.games, arguments.every, played)
        told = ", ".join(f"{count} {ending}" for ending, count in endings.most_common())
        seconds = time.perf_counter() - began
        print(f"{title:38} {played.sum() - before:>10,} decisions {seconds:5.1f} s  {told}", flush=True)
    if unused := KINDS - kinds_played(played):
        sys.exit(f"No invariant was broken, but these were never played: {', '.join(sorted(unused))}")
    print(f"{played.sum():,} decisions broke no invariant, and used all {len(KINDS)} kinds of action.")


if __name__ == "__main__":
    main()
