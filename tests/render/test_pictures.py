"""Text, SVG and pixels, drawn from positions written by hand."""

import copy
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from ty_env import render
from ty_env.content import battle_from_document, load_battle
from ty_env.content.shipped import base_ids
from ty_env.render.layers.markers import MARKERS
from ty_env.render.palette import LEVELS, SIDE_STYLES

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = '<script>alert("x")</script> & Mühle'
TERRAIN = """
. . . . . . . .
 . w w . ~ . T .
. . . . ~ . . .
 . . . ~ . . . .
. . . . ~ . . .
 . . . . ~ . . .
"""


def small_battle(title="Skirmish", town="Dorf", terrain=TERRAIN):
    heights = "........\n" * 5 + "123.....\n"
    return battle_from_document(
        {
            "title": title,
            "map": {
                "terrain": terrain,
                "heights": heights,
                "roads": ["west 0103 0803"],
                "towns": {town: "0702"},
            },
            "attacker": "soviet",
            "turns": 5,
            "us": {"forces": {"a": {"units": {"M1": 1}, "set_up": "0702"}}},
            "soviet": {"forces": {"b": {"units": {"T-72": 1}, "enter": "west edge"}}},
            "victory": {"goals": [{"clear": "0702"}]},
        }
    )


@pytest.fixture(scope="module")
def battle():
    return small_battle()


def unit(row=0, **changes):
    tank = {"side": "us", "id": f"Y2{row}", "type": "M1", "category": "vehicle", "facing": "E"}
    return {**tank, "row": row, "status": "on_map", "hex": "0304", **changes}


def troop(row, **changes):
    return unit(row, type="US infantry", category="troop", **changes)


def position(*units, **changes):
    return {"side": "us", "turn": 2, "phase": "move", "phasing": "us", "units": list(units), **changes}


def words(svg, tag="text"):
    return [element.text for element in ElementTree.fromstring(svg).iter(SVG + tag)]


def offset(battle):
    """Where the terrain layer lies in a whole picture."""
    shift = ElementTree.fromstring(render.svg(position(), battle)).find(SVG + "g").get("transform")
    return np.array(re.findall(r"[\d.]+", shift), float)


def colour_at(frame, point):
    return "#" + bytes(frame[round(point[1]), round(point[0])]).hex()


CHANGES = {
    **{
        state: position(unit(**{state: True}))
        for state in ("damaged", "in_position", "anonymous", "out_of_command")
    },
    **{facing: position(unit(facing=facing)) for facing in ("E", "SE", "SW", "W", "NW", "NE")},
    **{name: position(unit(), markers=[{"type": name, "hex": "0304"}]) for name in (*MARKERS, "flare")},
    "leader": position(unit(points=3)),
    "soviet": position(unit(side="soviet")),
    "another id": position(unit(id="Y66")),
    "another type": position(unit(type="ITV")),
    "troop": position(troop(0)),
    "pinned": position(troop(0, pinned=1)),
    "passenger": position(unit(passenger=1), troop(1, status="riding", carrier=0)),
    "unknown": position({"side": "soviet", "row": 0, "status": "on_map", "hex": "0304", "anonymous": True}),
    "last seen": position({"side": "soviet", "row": 0, "status": "unknown", "last_seen": "0304"}),
    "active": position(unit(), pending={"active": {"side": "us", "row": 0}}),
    "plot": position(unit(), sides={"us": {"plots": [{"hex": "0505", "observer": 0}]}}),
    "morale": position(unit(), sides={"us": {"hesitation": 4, "breaking": 8}}),
    "losses": position(unit(), sides={"us": {"losses": 3, "hesitation": 4, "breaking": 8}}),
    "exits": position(unit(), sides={"soviet": {"exits": 2}}),
    "turn": position(unit(), turn=3),
    "set-up": position(unit(), phase="setup"),
    "chemical": position(unit(), chemical=True),
    "initiative": position(unit(), initiative="us"),
    "umpire": position(unit(), side=None),
    "win": position(unit(), phase="over", result={"winner": "us", "reason": "time ran out"}),
    "draw": position(unit(), phase="over", result={"winner": None, "reason": "time ran out"}),
}


@pytest.mark.parametrize("draw", [render.text, render.svg, lambda *both: render.pixels(*both).tobytes()])
def test_every_state_and_marker_looks_different(battle, draw):
    seen = {}
    for name, changed in CHANGES.items():
        assert seen.setdefault(draw(changed, battle), name) == name


def test_frames_are_repeatable_fresh_and_of_one_even_size(battle):
    shown = CHANGES["passenger"]
    kept, first = copy.deepcopy(shown), render.pixels(shown, battle)
    expected = first.copy()
    first[:] = 0
    shapes = {render.pixels(CHANGES[name], battle).shape for name in ("set-up", "win", "plot")}
    assert np.array_equal(render.pixels(shown, battle), expected)
    assert shapes == {expected.shape}
    assert (expected.dtype, expected.shape[0] % 2, expected.shape[1] % 2, expected.shape[2]) == (
        np.uint8,
        0,
        0,
        3,
    )
    assert shown == kept


def test_hex_centres_locate_the_ground_and_the_counters(battle):
    centres = {label: offset(battle) + point for label, point in render.hex_centres(battle).items()}
    frame = render.pixels(position(unit(), unit(1, side="soviet", hex="0705")), battle)
    assert [colour_at(frame, centres[f"0{level}06"]) for level in (1, 2, 3)] == list(LEVELS[1:])
    assert colour_at(frame, centres["0304"] + (-14, 0)) == SIDE_STYLES["us"].face
    assert colour_at(frame, centres["0705"] + (-14, 0)) == SIDE_STYLES["soviet"].face


def test_the_sides_differ_in_shape_and_in_grey(battle):
    x, y = (offset(battle) + render.hex_centres(battle)["0304"]).astype(int)
    us, soviet = (render.pixels(position(unit(side=side)), battle).mean(axis=2) for side in ("us", "soviet"))
    assert us[y, x - 14] - soviet[y, x - 14] > 100
    assert us[y - 16, x - 16] < 150 < soviet[y - 17, x - 17]


def test_scale_shrinks_a_frame(battle):
    whole, half = (render.pixels(position(unit()), battle, scale) for scale in (1, 0.5))
    assert half.shape[1] == whole.shape[1] // 2
    assert abs(half.mean() - whole.mean()) < 2
    with pytest.raises(ValueError, match=r"scale must be from 0\.1 to 2"):
        render.pixels(None, battle, 50)


def test_a_stack_shows_each_vehicle_and_piles_up_its_troops(battle):
    svg = render.svg(position(*map(unit, range(4)), *map(troop, range(4, 11))), battle)
    assert {"Y20", "Y21", "Y22", "Y23", "x7"} <= set(words(svg))
    assert any(tip.count("US infantry") == 7 for tip in words(svg, "title"))


def test_the_most_crowded_hex_loses_no_counter(battle):
    kinds = [("M1", "vehicle"), ("US infantry", "troop"), ("AH-64", "helicopter"), ("dummy", "dummy")] * 4
    crowd = [
        unit(row, side=side, type=kind, category=category)
        for side in ("us", "soviet")
        for row, (kind, category) in enumerate(kinds)
    ]
    assert words(render.svg(position(*crowd), battle)).count("x16") == 2


def test_the_text_view_draws_the_grid_and_lists_the_units(battle):
    units = [
        unit(type="M113", passenger=1, damaged=True),
        troop(1, status="riding", carrier=0, points=3),
        unit(2, status="waiting", passenger=3),
        troop(3, status="riding", carrier=2),
        unit(4, status="destroyed"),
        {"side": "soviet", "row": 0, "status": "on_map", "hex": "0304", "anonymous": True},
        {"side": "soviet", "row": 1, "status": "unknown", "last_seen": "0101"},
        {"side": "soviet", "row": 2, "status": "unknown"},
    ]
    sides = {"us": {"salvoes": 5, "stock": {"he": 4, "smoke": 2}, "works": {"hidden_minefield": 1}}}
    lines = render.text(
        position(*units, to_act="us", decision="react_target", sides=sides), battle
    ).splitlines()
    assert lines[3:12] == [
        "US view. US to act: react target.",
        "",
        "    01  02  03  04  05  06  07  08",
        "01  . ? .   .   .   .   .   .   .",
        "02    .   w   w   .   ~   .   T * .",
        "03  =   =   =   =   B   =   =   =",
        "04    .   .   . X ~   .   .   .   .",
        "05  .   .   .   .   ~   .   .   .",
        "06    .1  .2  .3  .   ~   .   .   .",
    ]
    assert lines[lines.index("US forces") :] == [
        "US forces",
        "  Salvoes left: 5 in all, from 4 HE, 2 smoke",
        "  Works to place: 1 hidden minefield",
        "  Y20 M113 at 0304, facing E, damaged, carrying Y21 US infantry (leader)",
        "  To enter: M1 Y22; US infantry Y23",
        "  Destroyed: M1 Y24",
        "",
        "Soviet forces",
        "  unknown counter at 0304",
        "  unknown counter, last seen at 0101",
    ]


def test_users_text_stays_text():
    battle = small_battle(title=HOSTILE, town='<a href="x">&')
    shown = position(unit(id="<b>&", type="\x1b[2J" + HOSTILE), markers=[{"type": "<i>", "hex": "0101"}])
    for svg in (render.svg(shown, battle), render.terrain_svg(battle)):
        tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(svg).iter()}
        assert tags == {"svg", "title", "rect", "g", "path", "text"}
        assert '<a href="x">&' in words(svg)
        assert words(svg, "title")[0] == HOSTILE
    assert "\x1b" not in render.text(shown, battle)
    assert render.pixels(shown, battle).any()


def test_the_terrain_layer_has_every_hex_and_no_header(battle):
    svg = render.terrain_svg(battle)
    _, _, width, height = map(float, ElementTree.fromstring(svg).get("viewBox").split())
    centres = render.hex_centres(battle)
    assert set(words(svg)) == {*centres, "Dorf"}
    assert all(24 <= x <= width - 24 and 28 <= y <= height - 28 for x, y in centres.values())


def test_lakes_and_rings_of_woods_are_drawn():
    battle = small_battle(terrain="~~~.www.\n~~~w.wT.\n~~..ww..\n........\n......~.\n........")
    frame, centres = render.pixels(position(), battle), render.hex_centres(battle)
    for label in ("0202", "0705"):
        x, y = (offset(battle) + centres[label]).astype(int)
        assert int(frame[y, x, 2]) - frame[y, x, 0] > 50


@pytest.mark.parametrize("scenario", [*base_ids(), "generated.small.1"])
def test_a_bare_scenario_shows_its_places_and_zones(scenario):
    battle = load_battle(scenario)
    towns = {place.name for place in battle.map.places.values() if place.kind == "town"}
    text = render.text(None, battle)
    assert towns | {battle.title} <= set(words(render.svg(None, battle)))
    assert all(re.search(rf"^{side} start: \w", text, re.MULTILINE) for side in ("US", "Soviet"))
