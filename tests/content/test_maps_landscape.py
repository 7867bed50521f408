import hashlib
import json

import pytest

from ty_env.content.landscape import landscape
from ty_env.content.maps.grid import opposite
from ty_env.content.maps.map_file import map_from_document
from ty_env.engine.records.codes import Edge, Terrain
from ty_env.files import ContentError

SIZES = {(12, 12): 120, (22, 32): 25, (31, 19): 10, (44, 32): 5, (99, 12): 2, (12, 99): 2, (64, 48): 1}


@pytest.fixture(scope="module")
def maps():
    return [landscape(*size, number) for size, count in SIZES.items() for number in range(count)]


def of_kind(map, kind):
    return [place for place in map.places.values() if place.kind == kind]


def by_road(map, start):
    found, rim = {start}, [start]
    while rim:
        hex = rim.pop()
        onward = {
            other for d, other in enumerate(map.neighbours[hex]) if map.roads[hex] >> d & 1 and other >= 0
        }
        rim += onward - found
        found |= onward
    return found


@pytest.mark.parametrize(
    ("arguments", "digest"),
    [
        ((22, 32, 0), "a976dd37ecb48e96"),
        ((44, 32, 1_000_000), "1ef806077587f0b1"),
        ((13, 17, 10**15), "a116d6e561063b6d"),
    ],
)
def test_the_same_number_gives_the_same_map_everywhere(arguments, digest):
    document = json.dumps(landscape(*arguments).to_document())
    assert hashlib.sha256(document.encode()).hexdigest()[:16] == digest


def test_other_numbers_give_other_maps(maps):
    assert len({map.terrain for map in maps}) == len(maps)


def test_each_half_has_whole_villages_and_summits(maps):
    for map in maps:
        for kind in ("town", "hill"):
            halves = [
                {hex % map.width < map.width // 2 for hex in place.hexes} for place in of_kind(map, kind)
            ]
            assert 1 <= halves.count({True}) == halves.count({False}) == len(halves) // 2 <= 4


def test_summits_are_distinct_bare_tops(maps):
    for map in maps:
        summits = [place.hexes[0] for place in of_kind(map, "hill")]
        assert len(set(summits)) == len(summits)
        for summit in summits:
            assert map.terrain[summit] == Terrain.CLEAR
            assert map.level[summit] >= max(2, *(map.level[hex] for hex in map.around(summit)))


def test_roads_join_every_village_to_the_west_and_east_edges(maps):
    for map in maps:
        network = by_road(map, next(hex for hex, links in enumerate(map.roads) if links))
        assert all(network.intersection(town.hexes) for town in of_kind(map, "town"))
        assert all(network.intersection(map.edge(edge)) for edge in (Edge.WEST, Edge.EAST))


def test_every_link_of_a_route_is_returned(maps):
    for map in maps:
        for links in (map.roads, map.trails):
            for hex in (hex for hex in range(map.size) if links[hex]):
                for d, other in enumerate(map.neighbours[hex]):
                    assert other < 0 or links[hex] >> d & 1 == links[other] >> opposite(d) & 1


def test_most_maps_have_a_bridged_river_that_crosses_the_low_ground(maps):
    for map in maps:
        for river in of_kind(map, "river"):
            wet = set(river.hexes)
            assert sum(not wet.isdisjoint(map.edge(edge)) for edge in Edge) == 2
            assert all(
                map.level[hex] == 0 and 1 <= len(wet.intersection(map.around(hex))) <= 2 for hex in wet
            )
    assert 0.6 < sum(bool(of_kind(map, "bridge")) for map in maps) / len(maps) < 0.9


def test_woods_favour_the_heights(maps):
    woods = [map.level[hex] for map in maps for hex in range(map.size) if map.terrain[hex] == Terrain.WOODS]
    ground = [level for map in maps for level in map.level]
    assert 0.15 < len(woods) / len(ground) < 0.3
    assert sum(woods) / len(woods) > 1.3 * sum(ground) / len(ground)


def test_a_landscape_survives_its_document(maps):
    for map in maps[::5]:
        assert map_from_document(json.loads(json.dumps(map.to_document()))) == map


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((11, 30, 0), "use 12 to 99"),
        ((100, 12, 0), "use 12 to 99"),
        ((60, 60, 0), "3,072"),
        ((22, 32, -1), "0 or more"),
    ],
)
def test_senseless_arguments_are_refused(arguments, message):
    with pytest.raises(ContentError, match=message):
        landscape(*arguments)
