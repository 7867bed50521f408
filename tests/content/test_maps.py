import json
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ty_env.content.maps.grid import Grid
from ty_env.content.maps.map_file import map_from_document
from ty_env.content.maps.model import Place
from ty_env.content.maps.sheets import join, load_map
from ty_env.engine.records.codes import Direction, Edge, Terrain
from ty_env.files import ContentError

SAMPLE = Path(__file__).parent.parent / "samples" / "map_v1.yaml"
TEXT = SAMPLE.read_text(encoding="utf-8")


def saved(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "valley.yaml"
    path.write_bytes(text.encode(encoding))
    return path


def flat(width, height, **more):
    terrain = ("." * width + "\n") * height
    return map_from_document({"format": "ty-env map", "version": 1, "terrain": terrain, **more})


def ways(map, links, label):
    return [direction.name for direction in Direction if links[map.hex(label)] >> direction & 1]


def labels(map, hexes):
    return " ".join(map.label(hex) for hex in hexes)


def test_the_stored_sample_reads_as_written():
    map = load_map(SAMPLE)
    assert (map.name, map.width, map.height) == ("Mühltal", 10, 6)
    assert [map.terrain[map.hex(label)] for label in ("0301", "1001", "0704", "0404")] == list(Terrain)
    assert map.level[:10] == (2, 1, 1, 0, 0, 0, 0, 1, 2, 2)
    assert ways(map, map.roads, "0103") == ["E", "W"]
    assert ways(map, map.roads, "1004") == ["E", "W"]
    assert ways(map, map.trails, "0703") == ["SE"]
    assert "SW" in ways(map, map.trails, "0706")
    assert map.place("HILL  180") == Place("Hill 180", "hill", (8,))
    assert labels(map, map.place("Mühlbach").hexes) == "0703 0803 0704"
    assert labels(map, map.place("Aue").hexes) == "0501 0502 0503 0404 0505 0506"
    assert labels(map, map.place("meadow").hexes) == "0805 0905 1005 0906 1006"
    assert [len(map.place(name).hexes) for name in ("west bank", "Mühltal")] == [23, 60]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\N{BYTE ORDER MARK}" + text.replace("\n", "\r\n"),
        lambda text: text.replace("terrain:", "Terrain:").replace("w w", "W W").replace("T T", "t t"),
        lambda text: text.replace("ty-env map", "TY-Env Map").replace("west 0103", "West 0103"),
        lambda text: text.replace("version: 1", "version: '1'"),
        lambda text: text.replace("# 03\n", "# 03\n\n"),
        lambda text: text.replace(". . . . . . . . . .", "0000000000"),
        lambda text: text.replace("west 0103 0703 0904 1004 east", "[west, 0103, 0703, 0904, 1004, east]"),
        lambda text: text.replace("0703 0704 0706 south", "0703 - 0704; 0706, south"),
        lambda text: text.replace("0905-1006 0805", "[1006 \N{EN DASH} 0905, '0805']"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, change):
    assert change(TEXT) != TEXT
    assert load_map(saved(tmp_path, change(TEXT))) == load_map(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 2", "line 2: version: this release reads version 1"),
        ("roads:", "raods:", "line 22: raods: unknown key; did you mean 'roads'"),
        (". w . . ~", ". x . . ~", r"terrain: row 5, column 2 holds 'x'; use \. \(clear\)"),
        ("w w . . ~ . . . w w ", "w w . . ~ . . . w ", "terrain: row 1 has 9 hexes; give it 10"),
        ("2 1 1 .", "4 1 1 .", "heights: row 1, column 1 holds '4'"),
        ("  2 1 1 . . . . 1 2 2\n ", "", "heights: has 5 rows, but `terrain` has 6"),
        (
            "0904 1004",
            "0904 1104",
            r"line 23: roads\[1\]: hex 1104 is off the map; choose one from 0101 to 1006",
        ),
        ("0904 1004", "0904", "0904 is not on the east edge"),
        ("west 0103", "wets 0103", "did you mean 'west'"),
        ("0703 0704 0706 south", "0703", r"trails\[1\]: a route needs two waypoints"),
        ("0703 0704 0706 south", "north south", "names no hex"),
        ("Mühlbach: 0703", "Mühlbach: 703", "'703' is not a hex; give two digits of column"),
        ("Mühlbach: 0703", "Mühlbach: 0603", "line 28: towns.Mühlbach: 0603 is clear, not town"),
        ("Hill 180: 0901", "Hill 180: 0901 1001", "names 2 hexes; give just one"),
        ("Old bridge: 0503", "Old bridge: 0502", "no road or trail crosses 0502"),
        ("west bank: 0101", "west bank: 0501", "0501 is in the river"),
        ("meadow:", "AUE:", "another place is called 'Aue'"),
        ("meadow:", "m" * 61 + ":", "a name of 1 to 60"),
    ],
)
def test_a_fault_is_reported_with_its_place_and_fix(tmp_path, old, new, message):
    assert old in TEXT
    with pytest.raises(ContentError, match=f"valley.yaml.*{message}"):
        load_map(saved(tmp_path, TEXT.replace(old, new)))


@pytest.mark.parametrize(
    ("size", "more", "message"),
    [
        ((100, 2), {}, "100 columns by 2 rows is past the limits"),
        ((56, 56), {}, "at most 3,072 hexes"),
        ((9, 1), {}, "two rows or more"),
        ((99, 2), {"roads": ["0101 9901 " * 5000]}, "pass the limit of 24,576"),
        ((48, 64), {"areas": {"all": "0101-4864 " * 5000}}, "limit of 24,576"),
        ((4, 4), {"hills": {str(n): "0101" for n in range(201)}}, "limit of 200"),
    ],
)
def test_input_past_a_limit_is_refused(size, more, message):
    with pytest.raises(ContentError, match=message):
        flat(*size, **more)


def test_sheets_load_by_any_spelling_and_others_are_refused(tmp_path):
    assert load_map(3) is load_map("3") is load_map("Map 3") is load_map("map_3")
    with pytest.raises(ContentError, match="no map 5; choose from map 1, map 2, map 3, map 4"):
        load_map("map 5")
    with pytest.raises(ContentError, match=r"nowhere\.yaml: cannot be read"):
        load_map(str(tmp_path / "nowhere.yaml"))
    with pytest.raises(ContentError, match="did you mean 'Langen'"):
        load_map(3).place("Langan")


def test_neighbours_follow_the_stagger_of_the_rows():
    grid = Grid(5, 4)
    assert labels(grid, grid.neighbours[grid.hex("0202")]) == "0302 0303 0203 0102 0201 0301"
    assert labels(grid, grid.neighbours[grid.hex("0203")]) == "0303 0204 0104 0103 0102 0202"
    assert grid.neighbours[0] == (1, 5, -1, -1, -1, -1)
    assert [labels(grid, grid.edge(edge)[:2]) for edge in Edge] == [
        "0101 0201",
        "0501 0502",
        "0104 0204",
        "0101 0102",
    ]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(2, 12), st.integers(2, 12), st.data())
def test_distances_and_lines_agree_with_counting_steps(width, height, data):
    grid = Grid(width, height)
    a, b = (data.draw(st.integers(0, grid.size - 1)) for _ in range(2))
    steps = next(reach for reach in range(24) if b in grid.within([a], reach))
    line = grid.line(a, b)
    assert grid.distance(a, b) == steps == len(line) - 1
    assert all(there in grid.around(here) for here, there in pairwise(line))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(2, 7), st.integers(2, 7), st.data())
def test_any_tangle_of_routes_survives_its_document(width, height, data):
    grid = Grid(width, height)
    hexes = st.lists(st.integers(0, grid.size - 1), min_size=2, max_size=5)
    roads = [labels(grid, route) for route in data.draw(st.lists(hexes, max_size=4))]
    for edge in data.draw(st.lists(st.sampled_from(Edge), max_size=4)):
        roads.append(f"{edge.name} {grid.label(data.draw(st.sampled_from(grid.edge(edge))))}")
    map = flat(width, height, roads=roads)
    assert map_from_document(map.to_document()) == map


def test_sheets_and_layouts_survive_their_documents():
    full = flat(4, 4, name="Full", hills={str(number): "0101" for number in range(200)})
    for map in (load_map(SAMPLE), full, join([[load_map(2), load_map(1)], [load_map(3), load_map(4)]])):
        assert map_from_document(json.loads(json.dumps(map.to_document()))) == map


def test_joining_moves_places_and_numbers_repeated_names():
    sheet = load_map(SAMPLE)
    map = join([[sheet, sheet], [sheet, sheet]])
    summits = [
        map.place(name).hexes[0] for name in ("Hill 180", "Hill 180 (2)", "Hill 180 (3)", "Hill 180 (4)")
    ]
    assert labels(map, summits) == "0901 1901 0907 1907"
    assert map.terrain[map.hex("1709")] == Terrain.TOWN


def test_a_route_that_meets_none_ends_at_the_seam():
    map = join([[load_map(SAMPLE), load_map(SAMPLE)]])
    assert [ways(map, map.roads, label) for label in ("1004", "1103", "2004")] == [["W"], ["E"], ["E", "W"]]


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ([], "at least one map"),
        ([[(4, 4), (4, 6)]], r"\[4, 6\] rows"),
        ([[(4, 4)], [(5, 4)]], "row 2 of the layout is 5 hexes wide"),
        ([[(4, 3)], [(4, 4)]], "an even number"),
        ([[(50, 2), (50, 2)]], "100 columns"),
    ],
)
def test_sheets_that_do_not_fit_are_refused(sizes, message):
    with pytest.raises(ContentError, match=message):
        join([[flat(*size) for size in row] for row in sizes])
