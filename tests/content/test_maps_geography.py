"""The shipped sheets give each scenario the ground that it names, and the distances that make it a contest.

Movement and sight are measured from the bare map, by day, so a sheet can be checked without compiling.
"""

import heapq
from itertools import combinations, product

import pytest

from ty_env.content.maps.grid import opposite
from ty_env.content.maps.sheets import join, load_map
from ty_env.engine.records.codes import Edge, Terrain

SHEETS = (1, 2, 3, 4)
CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


def laid(*rows):
    return join([[load_map(number) for number in row] for row in rows])


def at(map, name):
    return set(map.place(name).hexes)


def summit(map, name):
    return map.place(name).hexes[0]


def apart(map, these, those):
    return min(map.distance(a, b) for a, b in product(these, those))


def column(map, hex):
    return hex % map.width


def row(map, hex):
    return hex // map.width


def cover(map, hex):
    return map.terrain[hex] in (Terrain.WOODS, Terrain.TOWN)


def entry_cost(map, hex, side):
    """MOVE-2, MOVE-3 and RUL-4, for a unit that comes in across this side."""
    if map.roads[hex] >> side & 1:
        return 1 if map.terrain[hex] == Terrain.RIVER else 0.5
    return 1 if map.trails[hex] >> side & 1 else (1, 2, 2, 3)[map.terrain[hex]]


def points(map, start, goal, allowed=lambda hex: True):
    """The fewest movement points from any of some hexes, or from beyond an edge."""
    if isinstance(start, Edge):
        queue = sorted((entry_cost(map, hex, map.way_out(start)), hex) for hex in map.edge(start))
    else:
        queue = sorted((0, hex) for hex in start)
    done = set()
    while queue:
        spent, hex = heapq.heappop(queue)
        if hex in done or not allowed(hex):
            continue
        if hex in goal:
            return spent
        done.add(hex)
        for direction, other in enumerate(map.neighbours[hex]):
            if other >= 0:
                heapq.heappush(queue, (spent + entry_cost(map, other, opposite(direction)), other))
    return float("inf")


def sees(map, a, b):
    """RUL-14 and RUL-15. A line along a hexside must be stopped on both its sides."""
    low, high = sorted((a, b), key=lambda hex: map.level[hex])
    (ax, ay), (bx, by) = map.point(a), map.point(b)
    grazed = {}
    for hex in map.within(map.line(a, b), 1):
        level, top = map.level[hex], map.level[high]
        behind = level >= map.level[low] and map.distance(hex, low) == 1
        stops = level > top or (cover(map, hex) and (level == top or behind))
        if stops and max(map.distance(a, hex), map.distance(hex, b)) < map.distance(a, b):
            x, y = map.point(hex)
            offsets = [(x + dx - ax) * 3 * (by - ay) - (3 * (y - ay) + dy) * (bx - ax) for dx, dy in CORNERS]
            if min(offsets) < 0 < max(offsets):
                return False
            if offsets.count(0) == 2 and grazed.setdefault(map.distance(a, hex), hex) != hex:
                return False
    return True


def seen(map, watchers, hex):
    return any(sees(map, watcher, hex) for watcher in watchers)


def share(hexes, test):
    return sum(map(test, hexes)) / len(hexes)


@pytest.mark.parametrize("number", SHEETS)
def test_a_sheet_looks_like_farming_country(number):
    map = load_map(number)
    hexes = range(map.size)
    woods = [hex for hex in hexes if map.terrain[hex] == Terrain.WOODS]
    assert (map.width, map.height) == (22, 32)
    assert 0.12 < len(woods) / map.size < 0.35
    assert share(woods, lambda hex: map.level[hex] > 0) > 0.6
    assert all(map.level[hex] == 0 for hex in hexes if map.terrain[hex] == Terrain.RIVER)
    assert all(abs(map.level[hex] - map.level[other]) <= 1 for hex in hexes for other in map.around(hex))


@pytest.mark.parametrize("number", SHEETS)
def test_villages_are_named_and_on_routes_and_summits_are_tops(number):
    map = load_map(number)
    towns = [place.hexes for place in map.places.values() if place.kind == "town"]
    assert sorted(sum(towns, ())) == [hex for hex in range(map.size) if map.terrain[hex] == Terrain.TOWN]
    assert all(any(map.roads[hex] | map.trails[hex] for hex in town) for town in towns)
    for top in (place.hexes[0] for place in map.places.values() if place.kind == "hill"):
        assert map.level[top] == max(map.level[hex] for hex in map.within([top], 2)) >= 2


@pytest.mark.parametrize("number", SHEETS)
def test_the_ground_breaks_most_long_sight_lines(number):
    map = load_map(number)
    pairs = [pair for pair in combinations(range(0, map.size, 13), 2) if 6 <= map.distance(*pair) <= 16]
    assert 0.15 < share(pairs, lambda pair: sees(map, *pair)) < 0.5


SIDE_BY_SIDE = [[[west, east]] for west, east in product(SHEETS, repeat=2)]


@pytest.mark.parametrize("layout", [*SIDE_BY_SIDE, [[2], [1]], [[3], [4]], [[4], [3]]], ids=str)
def test_routes_rivers_and_heights_meet_at_the_seam(layout):
    map, sheets = laid(*layout), [load_map(number) for line in layout for number in line]
    for routes in ("roads", "trails"):
        links = [sum(bits.bit_count() for bits in getattr(part, routes)) for part in (map, *sheets)]
        assert links[0] == sum(links[1:])
    assert all(
        abs(map.level[hex] - map.level[other]) <= 1 for hex in range(map.size) for other in map.around(hex)
    )
    river = {hex for hex in range(map.size) if map.terrain[hex] == Terrain.RIVER}
    assert all(sum(other in river or other < 0 for other in map.neighbours[hex]) >= 2 for hex in river)


def test_scenario_1_has_one_village_that_the_tanks_reach_in_a_move():
    map = load_map(1)
    village = at(map, "Eschbach")
    assert [place.name for place in map.places.values() if place.kind == "town"] == ["Eschbach"]
    assert points(map, Edge.WEST, village) <= 8
    assert points(map, Edge.NORTH, village) <= 8
    assert sum(apart(map, village, map.edge(edge)) >= 9 for edge in Edge) >= 3


def test_scenario_2_has_two_close_bare_hills_beyond_the_river():
    map = load_map(2)
    near, far = summit(map, "Hill 190"), summit(map, "Hill 214")
    west, east = at(map, "Lauter west bank"), at(map, "Lauter east bank")
    assert west.isdisjoint(east)
    assert at(map, "Lemm") | set(map.within([near, far], 4)) <= east
    assert map.distance(near, far) <= 6
    assert points(map, west, {near}) < points(map, west, {far}) <= 20
    assert share(map.within([near, far], 6), lambda hex: cover(map, hex)) < 0.15
    assert sum(cover(map, hex) for hex in map.within([far], 2)) >= 3


def test_scenario_2_the_bank_shelters_an_approach_to_hill_190():
    map = load_map(2)
    hill = at(map, "Hill 190")
    goal = map.within(hill, 4)

    def sheltered(hex):
        return cover(map, hex) or not seen(map, hill, hex)

    assert points(map, at(map, "Lauter west bank"), goal, sheltered) <= 8


def test_scenario_3_has_masked_approaches_to_a_small_langen():
    map = laid([3, 4])
    langen = at(map, "Langen")
    start = map.within(map.edge(Edge.EAST), 9)
    assert 2 <= len(langen) <= 3
    assert langen <= at(map, "map 3")
    for flank in (
        lambda hex: row(map, hex) < row(map, min(langen)),
        lambda hex: row(map, hex) > row(map, max(langen)),
    ):
        goal = [hex for hex in map.within(langen, 4) if flank(hex)]
        assert points(map, start, goal, lambda hex: not seen(map, langen, hex)) <= 30


def test_scenario_3_has_a_screened_exit():
    map = load_map(3)
    langen = at(map, "Langen")
    assert share(map.edge(Edge.WEST), lambda hex: seen(map, langen, hex)) < 0.2
    assert points(map, langen, map.edge(Edge.WEST)) <= 11


def test_scenario_4_has_a_river_with_woods_behind_it_and_a_short_way_across():
    map = load_map(1)
    west, east, river = at(map, "Saale west bank"), at(map, "Saale east bank"), at(map, "Saale")
    assert west.isdisjoint(east)
    assert set(map.edge(Edge.WEST)) <= west
    assert set(map.edge(Edge.EAST)) | at(map, "Eschbach") <= east
    assert points(map, Edge.EAST, map.edge(Edge.WEST)) + 1 <= 35
    posts = [hex for hex in west.intersection(map.within(river, 5)) if cover(map, hex)]
    assert share(river, lambda hex: seen(map, posts, hex)) > 0.9


def test_scenario_5_the_trail_runs_south_between_the_hills_to_korberg():
    map = load_map(4)
    trail, korberg = at(map, "trail"), at(map, "Korberg")
    west, east = summit(map, "Hill 219"), summit(map, "Hill 221")
    assert all(map.trails[hex] for hex in trail)
    assert set(map.patch(min(trail), trail.__contains__)) == trail
    assert (row(map, min(trail)), apart(map, trail, korberg)) == (0, 1)
    assert trail & at(map, "gap")
    assert all(column(map, west) < column(map, hex) < column(map, east) for hex in at(map, "gap"))
    assert row(map, min(korberg)) > max(row(map, west), row(map, east))


def test_scenario_5_has_room_to_start_and_two_wooded_approaches():
    map = load_map(4)
    west, east = summit(map, "Hill 219"), summit(map, "Hill 221")
    north = [hex for hex in map.within(at(map, "trail"), 1) if row(map, hex) < row(map, min(west, east))]
    start = [hex for hex in north if map.distance(hex, west) >= 5]
    korberg = at(map, "Korberg")
    assert len(start) >= 6
    assert points(map, start, korberg) <= 40
    woods = [hex for hex in range(map.size) if map.terrain[hex] == Terrain.WOODS]
    for hill in (west, east):
        belt = map.patch(min(woods, key=lambda hex: map.distance(hex, hill)), woods.__contains__)
        assert row(map, belt[0]) <= row(map, hill) - 3
        assert row(map, belt[-1]) >= row(map, hill) + 3
        assert points(map, start, belt) + points(map, belt, korberg) <= 30


def test_scenario_6_has_arnsdorf_a_short_road_from_the_summit():
    map = load_map(2)
    hill, arnsdorf = at(map, "Hill 214"), at(map, "Arnsdorf")
    assert len(arnsdorf) >= 4
    assert 7 <= apart(map, hill, arnsdorf) <= 8
    assert points(map, arnsdorf, map.within(hill, 2), lambda hex: map.roads[hex]) <= 5
    assert share(map.within(hill, 6), lambda hex: cover(map, hex)) < 0.15


def test_scenario_7_screens_the_carriers_and_keeps_the_tanks_two_moves_away():
    map = laid([3], [4])
    hill, trail = summit(map, "Hill 219"), at(map, "trail")
    soviets = [
        hex for hex in at(map, "map 4") & set(map.within(trail, 1)) if column(map, hex) >= column(map, hill)
    ]
    carriers = [
        hex for hex in range(map.size) if row(map, hex) >= 39 and column(map, hex) < column(map, hill)
    ]
    tanks = [hex for hex in range(map.size) if row(map, hex) <= 24]
    assert share(carriers, lambda hex: not cover(map, hex)) > 0.6
    assert share(carriers[::3], lambda hex: not seen(map, soviets, hex)) > 0.3
    assert 8 < points(map, tanks, [hex for hex in carriers if row(map, hex) >= row(map, hill)]) <= 16
    assert 8 < points(map, tanks, map.within(at(map, "gap"), 3)) <= 16


def test_scenario_7_the_trail_leaves_the_draw_westward_past_a_wood_line():
    map = load_map(4)
    trail, wood_line = at(map, "trail"), at(map, "wood line")
    assert column(map, max(trail)) < column(map, summit(map, "Hill 219"))
    assert len(wood_line) >= 3
    assert wood_line <= set(map.within(trail, 4))
    for hex in wood_line:
        assert map.terrain[hex] == Terrain.WOODS
        assert not all(cover(map, other) for other in map.around(hex))


def test_scenario_8_has_a_distant_hidden_bridge():
    map = laid([2, 1])
    bridge = at(map, "Saale bridge")
    assert bridge <= at(map, "Saale")
    assert 35 <= points(map, Edge.WEST, bridge) <= 45
    engineer, near = map.within(bridge, 1), map.within(bridge, 4)
    approach = [hex for hex in range(0, map.size, 2) if column(map, hex) < column(map, min(bridge)) - 2]
    assert share([hex for hex in approach if hex not in near], lambda hex: seen(map, engineer, hex)) < 0.05


def test_scenario_8_has_room_for_five_groups():
    map = laid([2, 1])
    taken, anchors = set(map.within(at(map, "Saale bridge"), 3)), []
    for anchor in sorted(range(map.size), key=lambda hex: -column(map, hex)):
        group = map.within([anchor], 1)
        if map.distance(anchor, summit(map, "Saale bridge")) > 11 and all(
            map.distance(anchor, other) >= 10 for other in anchors
        ):
            assert apart(map, group, taken) >= 8
            anchors.append(anchor)
            taken.update(group)
    assert len(anchors) >= 5
    assert len(at(map, "map 1").intersection(anchors)) >= 2
