"""What the engine works out cleverly, against plain searches."""

import heapq
import random

import pytest

from benchmarks.soak import MELEE
from tests.rules.kit import HEIGHT, MOVE, WIDTH, battle, side
from ty_env import Game
from ty_env.engine.records.codes import Category, Direction, Status
from ty_env.engine.rules.sight import has_line_of_fire
from ty_env.engine.units import rows

HEXES = [f"{column:02}{row:02}" for column in range(3, WIDTH + 1) for row in range(1, HEIGHT + 1)]


def by_single_steps(start, mines):
    """The least that it costs to stop in each hex, never driving on out of a minefield."""
    costs, stops, frontier = {start.at("UNIT"): 0}, {}, [(0, start.at("UNIT"), start)]
    while frontier:
        cost, hex, table = heapq.heappop(frontier)
        driving = table.decision == "move"
        if cost > costs[hex]:
            continue
        if cost and (not driving or "pass" in table.options):
            stops[hex] = cost
        for step in table.options & Direction.__members__.keys() if driving and hex not in mines else ():
            after = table.copy().do(step)
            if after["UNIT"].spent < costs.get(after.at("UNIT"), 999):
                costs[after.at("UNIT")] = after["UNIT"].spent
                heapq.heappush(frontier, (after["UNIT"].spent, after.at("UNIT"), after))
    return stops


@pytest.mark.parametrize("unit", ["T-72", "BRDM-AT", "Soviet infantry"])
@pytest.mark.parametrize("seed", range(3))
def test_destinations_and_their_costs_agree_with_a_search_over_single_steps(unit, seed):
    chance = random.Random(seed)
    rough = chance.sample(HEXES, 90)
    ground = {name: " ".join(rough[start::3]) for start, name in enumerate(("woods", "town", "river"))}
    ground |= {"roads": ["0305 2605", "1101 1609"], "trails": ["0902 1708"]}
    mines = {*chance.sample(HEXES, 12)} - {"1305", "1405", "1505", "1204"}
    stacks = [f"BTR B{hex}{n} {hex}" for hex in ("1405", "1505", "1204") for n in range(4)]
    us, soviet = (
        side("FISTV EYE 0101", minefields=" ".join(sorted(mines))),
        ", ".join([f"{unit} UNIT 1305", *stacks]),
    )
    table = battle(us, soviet, concealment=False, **ground).until("soviet", MOVE).do("UNIT")
    table.strict = False
    direct = {hex: table.copy().do(hex) for hex in table.hexes}
    assert all(after.at("UNIT") == hex for hex, after in direct.items())
    assert {hex: after["UNIT"].spent for hex, after in direct.items()} == by_single_steps(table, mines)


@pytest.mark.parametrize(
    ("scenario", "games", "every"), [(MELEE, 6, 3), ("first_blood", 2, 15), ("hill_214", 1, 25)]
)
def test_spot_1_holds_for_every_unit_throughout_random_games(scenario, games, every):
    spotted = []
    for seed in range(games):
        game, chance = Game(scenario, seed), random.Random(seed)
        board, record = game._battle.board, game._record
        while game.to_act:
            game.apply(chance.choice(game.legal_actions()))
            if game.turn == 0 or record.flow.phase == 0 or chance.randrange(every):
                continue
            armies = [[record.units[index] for index in rows(board, s)] for s in range(2)]
            real = [
                [u for u in army if u.status == Status.ON_MAP and u.category <= Category.HELICOPTER]
                for army in armies
            ]
            for unit in real[0] + real[1]:
                in_line = (has_line_of_fire(board, record, enemy, unit.hex) for enemy in real[1 - unit.side])
                assert unit.spotted == (not unit.concealed and any(in_line))
                spotted.append(unit.spotted)
    assert set(spotted) == {False, True}
