"""Lines of fire against plane geometry, which shares nothing with the engine's walk along a line."""

from functools import cache

import numpy as np
import pytest

from ty_env import Game
from ty_env.content import battle_from_document
from ty_env.engine.geometry.hexes import alignment, distance, in_front, precompute_offsets
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import Mark, Terrain
from ty_env.engine.records.fields import as_numpy
from ty_env.engine.rules.sight import sees

FACES = np.array([[2, 1], [1, 2], [1, -1]])
"""A hex is the axial points whose product with each row is within 1 of its centre's."""


def length(q, r):
    return np.maximum(np.maximum(abs(q), abs(r)), abs(q + r))


@cache
def obstacles(dq, dr):
    """The pairs of hexes that a line from (0, 0) runs between. A hex that it crosses is paired with itself.

    Every bound is one division of small integers, so equal fractions compare equal.
    """
    q, r = np.mgrid[min(dq, 0) - 1 : max(dq, 0) + 2, min(dr, 0) - 1 : max(dr, 0) + 2]
    cells = np.stack([q.ravel(), r.ravel()], axis=1)
    centres, speeds = cells @ FACES.T, FACES @ [dq, dr]
    moving = speeds != 0
    bounds = np.stack([centres[:, moving] - 1, centres[:, moving] + 1]) / speeds[moving]
    enters, leaves = bounds.min(axis=0).max(axis=1).clip(0), bounds.max(axis=0).min(axis=1).clip(max=1)
    aside = abs(centres[:, ~moving]).sum(axis=1)
    touched = (enters < leaves) & (aside <= 1) & cells.any(axis=1) & (cells != [dq, dr]).any(axis=1)
    stretches = {}
    for cell in np.flatnonzero(touched):
        stretches.setdefault((enters[cell], leaves[cell]), []).append(cells[cell])
    return np.array([(pair[0], pair[-1]) for pair in stretches.values()], int).reshape(-1, 2, 2)


def clear_lines(ground, bodies=False, smoke=False, smoke_range=999):
    """RUL-14, RUL-15 and RUL-38 for every pair of hexes."""
    row, column = np.divmod(np.arange(ground.size), ground.width)
    q, level = column - row // 2, np.array([*ground.level, -1])
    cover = np.append(np.isin(ground.terrain, [Terrain.WOODS, Terrain.TOWN]), False)
    solid, smoky = (
        cover | np.append(np.broadcast_to(bodies, ground.size), False),
        np.append(np.broadcast_to(smoke, ground.size), False),
    )

    def hex_at(q, row):
        column = q + row // 2
        inside = (column >= 0) & (column < ground.width) & (row >= 0) & (row < ground.height)
        return np.where(inside, row * ground.width + column, ground.size)

    clear = np.eye(ground.size, dtype=bool)
    for dr in range(ground.height):
        for dq in range(1 if dr == 0 else -ground.width - dr // 2, ground.width):
            ends = hex_at(q + dq, row + dr)
            a = np.flatnonzero(ends < ground.size)
            b, (cq, cr) = ends[a], obstacles(dq, dr).T[..., None]
            between, high, low = (
                hex_at(q[a] + cq, row[a] + cr),
                np.maximum(level[a], level[b]),
                np.minimum(level[a], level[b]),
            )
            height = level[between]
            by_low_end = np.where(level[a] < level[b], length(cq, cr) == 1, length(cq - dq, cr - dr) == 1)
            blocks = (height > high) | (solid[between] & (height == high))
            blocks |= cover[between] & by_low_end & (low <= height) & (height < high)
            far = length(dq, dr) > smoke_range
            open_line = ~(blocks | (smoky[between] & far)).all(axis=0).any(axis=0)
            clear[a, b], clear[b, a] = open_line & ~(smoky[a] & far), open_line & ~(smoky[b] & far)
    return clear


def precomputed(board):
    bits = np.unpackbits(as_numpy(board.sight)[: board.size].view(np.uint8), axis=1, bitorder="little")
    return bits[:, : board.size].astype(bool)


def game_on(ground):
    sides = {
        "us": {"forces": {"a": {"units": {"M1": 1}}}},
        "soviet": {"forces": {"a": {"units": {"T-72": 1}}}},
    }
    scenario = {"map": ground, "attacker": "us", "victory": {"goals": [{"clear": "0101"}]}}
    return Game(battle_from_document(scenario | sides), 0)


@pytest.mark.parametrize("sheet", [1, 2, 3, 4])
def test_rul_14_and_rul_15_on_every_line_of_a_shipped_sheet(sheet):
    battle = game_on(f"map {sheet}")._battle
    assert np.array_equal(precomputed(battle.board), clear_lines(battle.map))


@pytest.mark.parametrize(("thermal", "friends_block"), [(True, True), (False, True), (True, False)])
def test_lof_1_and_lof_3_on_every_line_of_a_map_strewn_with_wrecks_units_and_smoke(thermal, friends_block):
    chance = np.random.default_rng(2 * thermal + friends_block)

    def grid(symbols, shares):
        return "\n".join(map("".join, chance.choice(list(symbols), (11, 16), p=shares)))

    game = game_on(
        {"terrain": grid(".wT", [0.92, 0.05, 0.03]), "heights": grid("0123", [0.75, 0.15, 0.06, 0.04])}
    )
    ground, board, record = game._battle.map, game._battle.board, game._record
    wreck, friend, enemy, smoke = chance.random((4, ground.size)) < 0.05
    marks = wreck * Mark.WRECK | friend * Mark.BODY | enemy * (Mark.BODY << 1) | smoke * Mark.SMOKE
    as_numpy(record.marks)[: ground.size] = marks
    blocking, hexes = int(Mark.WRECK | Mark.BODY * friends_block), range(ground.size)
    seen = np.array([[sees(board, record, a, b, thermal, blocking) for b in hexes] for a in hexes])
    assert np.array_equal(precomputed(board), clear_lines(ground))
    assert np.array_equal(
        seen, clear_lines(ground, wreck | (friend & friends_block), smoke, 10 if thermal else 1)
    )
    assert 0.1 < seen.mean() < precomputed(board).mean()


@pytest.mark.parametrize(("width", "height"), [(99, 31), (31, 99), (2, 5)])
def test_the_tables_by_offset_hold_every_distance_and_front_of_the_longest_maps(width, height):
    board = Board(width=width, height=height, size=width * height)
    row, column = np.divmod(np.arange(board.size), width)
    hexes, q = as_numpy(board.hexes)[: board.size], column - row // 2
    hexes["row"], hexes["q"] = row, q
    precompute_offsets(board)
    for a in (0, width - 1, width, 2 * width - 1, board.size - width, board.size - 1):
        for b, apart in enumerate(length(q - q[a], row - row[a])):
            assert distance(board, a, b) == apart
            assert in_front(board, a, b % 6, b) == (0 < apart <= alignment(board, a, b % 6, b))
