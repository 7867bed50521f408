"""Pictures of what the packs add."""

import re

import numpy as np
import pytest

from ty_env import render
from ty_env.content import battle_from_document, pack_options
from ty_env.content.units.pack_units import pack_units
from ty_env.engine.records.packs import TOKENS
from ty_env.render.layers.markers import PACK_MARKERS, UNDRAWN
from ty_env.text.battle_info import battle_info
from ty_env.text.wording import STATES

TANK = {"side": "us", "row": 0, "id": "A1", "type": "M1", "category": "vehicle", "hex": "0302", "facing": "E"}


def battle(types=("M1",), **terms):
    return battle_from_document(
        {
            "map": {"terrain": "......\n" * 4},
            "attacker": "soviet",
            "turns": 60,
            "us": {"forces": {"all": {"units": dict.fromkeys(types, 1)}}},
            "soviet": {"forces": {"tanks": {"units": {"T-72": 1}}}},
            "victory": {"goals": [{"hold": "0101"}]},
        }
        | terms
    )


@pytest.fixture(scope="module")
def field():
    return battle(packs=["firefight", "fire_team"])


def position(**parts):
    return {"phase": "move", "turn": 1, "units": [TANK], "markers": []} | parts


def map_pixels(shown, field):
    return render.pixels(shown, field, 0.5)[50:160].tobytes()


def captions(field):
    return set(re.findall(">([^<>]+)</text>", render.svg(position(), field)))


def test_every_token_has_a_drawing_of_its_own_and_a_place_in_the_text(field):
    assert {*PACK_MARKERS, *UNDRAWN} == {token.name.lower() for token in TOKENS.values()}
    shown = {name: position(markers=[{"type": name, "hex": "0302", "value": 1}]) for name in PACK_MARKERS}
    pictures = {map_pixels(each | {"units": []}, field) for each in (position(), *shown.values())}
    assert len(pictures) == len(shown) + 1
    for name, each in shown.items():
        assert f"Markers: {name.replace('_', ' ')} 0302" in render.text(each, field)
        assert f"{name.replace('_', ' ')} at 0302" in render.svg(each, field)


def test_every_state_changes_the_counter_and_its_line(field):
    states = {state.words: {state.key: state.value or 1} for state in STATES}
    shown = {words: position(units=[TANK | state]) for words, state in states.items()}
    shown["defilade"] = position(units=[TANK | {"defilade": True}])
    assert len({map_pixels(each, field) for each in (position(), *shown.values())}) == len(shown) + 1
    for words, each in shown.items():
        assert f"A1 M1 at 0302, facing E, {words}\n" in render.text(each, field)


def test_the_text_gives_counts_and_every_passenger(field):
    team = {"side": "us", "type": "Fire team", "category": "troop", "status": "riding", "carrier": 0}
    units = [
        TANK | {"passenger": 1, "rounds_fired": 3},
        team | {"row": 1, "id": "T1"},
        team | {"row": 2, "id": "T2"},
    ]
    text = render.text(position(units=units, sides={"us": {"canister_rounds": 4}}), field)
    assert "rounds fired 3, carrying T1 Fire team and T2 Fire team" in text
    assert "Also: canister rounds 4" in text


def test_the_key_holds_only_what_the_options_can_bring():
    named = {option for entry in (*STATES, *PACK_MARKERS.values()) for option in entry.options.split()}
    assert named <= pack_options().keys()
    assert captions(battle(options={"panic": True})) - captions(battle()) == {
        *("frozen in panic", "running in panic", "F", "R")
    }


def test_the_header_gives_the_time_the_light_and_the_weather():
    field = battle(options={"clock": True}, start="2000")
    foggy = position(turn=8, conditions={"sky": "heavy_rain", "visibility": 1})
    assert "Turn 1 of 60, 2000: move" in render.text(position(), field)
    for drawn in (render.text, render.svg):
        assert "Turn 8 of 60, 0100 on day 2, night, heavy rain, sight 1: move" in drawn(foggy, field)


def test_a_flare_brightens_the_hexes_within_its_radius_at_night():
    field = battle(options={"illumination": True}, night=True)
    flare = position(units=[], markers=[{"type": "light", "hex": "0302", "value": 31}])
    dark, lit = (render.pixels(each, field).astype(int) for each in (position(units=[]), flare))
    left = (dark.shape[1] - 6 * 48 - 52) // 2
    centres = render.hex_centres(field).items()
    brighter = {hex for hex, (x, y) in centres if np.sum((lit - dark)[int(y) + 100, int(x) + left]) > 30}
    assert brighter == {"0302", "0202", "0402", "0301", "0401", "0303", "0403"}


def test_the_added_types_have_symbols_for_what_they_are():
    expected = {
        "Truck": "truck",
        "TOW Hmmwv": "armed_car",
        "Motorcycle": "motorcycle",
        "Mortar carrier": "mortar_carrier",
        "81mm mortar": "mortar",
        "Rapier": "towed",
        "Stinger": "air_defence",
        "MG team": "machine_gun",
        "Fire team": "half_squad",
        "US engineers": "engineers",
        "ASU-85": "assault_gun",
        "Radar": "radar",
        "Observer": "spotter",
    }
    added = {name: pack_units().types[name] for name in pack_units().spare}
    troops = [name for name, kind in added.items() if kind.category == "troop" and not kind.gear.detached]
    symbols = battle_info(battle([*expected, *sorted(troops)], options={"unit_roster": "extended"})).symbols
    assert expected.items() <= symbols.items()
    assert [name for name, symbol in symbols.items() if symbol == "officer"] == ["Bannon"]
