"""The C interface as plain Python, which reaches the rule packs without a second build."""

import ctypes
import random
import struct
from collections import Counter

import pytest

from benchmarks.pack_soak import PACK_MELEE, THREE
from tests.kit.expected import VIEWERS, assert_same_moment
from tests.notation.playing import lively_action
from ty_env import Game
from ty_env.content import load_battle
from ty_env.engine.jit.registry import ENTRIES
from ty_env.portable import data_files
from ty_env.portable.declarations import record_table
from ty_env.portable.interface import EXPORTS, decoding, loading
from ty_env.portable.interface.exports import Error
from ty_env.portable.interface.memory import session_at
from ty_env.scripts import ScriptPlayer

TABLE = record_table()
CODES = {"Int8": "b", "Int16": "h", "Int32": "i", "Float32": "f"}


def call(name, *arguments):
    addresses = (ctypes.addressof(each) if isinstance(each, ctypes.Array) else each for each in arguments)
    return EXPORTS[name].function(*addresses)


def memory(size):
    return (ctypes.c_int64 * (size // 8 + 1))()


def loaded(file):
    content = ctypes.create_string_buffer(file)
    size = struct.unpack_from("<I", file, loading.Header.SIZE)[0]
    unpacked = memory(size)
    assert call("ty_load", content, len(file), unpacked, size) == size
    return unpacked


def item(field, data, at):
    if field["kind"] == "record":
        return read(field["type"], data, at) or None
    if field["kind"] == "text":
        return data[at : at + field["size"]].partition(b"\0")[0].decode() or None
    (number,) = struct.unpack_from(CODES[field["type"]], data, at)
    words = {"hex": "{:04}".format, "flag": bool, "number": lambda same: same}
    return (
        None
        if number == field["blank"]
        else words.get(field["kind"], lambda n: TABLE["names"][field["kind"]][n])(number)
    )


def read(record, data, start):
    found = {}
    for field in TABLE["records"][record]["fields"]:
        count = (
            struct.unpack_from("i", data, start + field["count"])[0]
            if "count" in field
            else field.get("length", 1)
        )
        items = [item(field, data, start + field["offset"] + n * field["size"]) for n in range(count)]
        if any(each is not None for each in items):
            found[field["name"]] = [each or 0 for each in items] if "length" in field else items[0]
    return found


def records(record, name, *arguments):
    out, size = memory(1 << 20), TABLE["records"][record]["size"]
    count = call(name, *arguments, out, 1 << 20)
    assert count >= 0
    data = bytes(out)
    return [read(record, data, place * size) for place in range(count)]


def order_of(session, action):
    (order,) = records("Order", "ty_decode", session, action)
    if "choice_name" in order:
        order["choice"] = order.pop("choice_name")
    return order


def moment_of(session, actions, heard):
    moment = {"views": {}, "events": {}, "platoons": {}}
    moment["orders"] = {action: order_of(session, action) for action in actions}
    for viewer, (name, side) in enumerate(VIEWERS.items()):
        lists = {"units": records("Unit", "ty_units", session, viewer)}
        lists["markers"] = records("Marker", "ty_markers", session, viewer)
        moment["views"][name] = records("State", "ty_state", session, viewer)[0] | lists
        moment["events"][name] = heard[name], records("Event", "ty_events", session, viewer, heard[name])
        heard[name] += len(moment["events"][name][1])
        moment["platoons"][name] = side and records("Platoon", "ty_platoons", session, viewer)
    return moment


@pytest.fixture
def with_packs(monkeypatch):
    monkeypatch.setattr(loading, "HAS_PACKS", True)
    monkeypatch.setattr(decoding, "plan_route", ENTRIES["plan_route"])


@pytest.mark.parametrize(
    ("scenario", "packs", "fog"), [(PACK_MELEE, THREE, "table"), ("force_eagle.t7", (), "double_blind")]
)
def test_under_rule_packs_the_records_say_what_python_says(with_packs, scenario, packs, fog):
    battle, player = load_battle(scenario, packs, {"fog": fog}), ScriptPlayer("random")
    kept = loaded(data_files.battle_file("test", battle)), loaded(data_files.bots_file([(player, player)]))
    session, game = memory(call("ty_game_size")), Game(battle, 3)
    assert call("ty_new_game", session, call("ty_game_size"), *kept, 3, 0) == 0
    chance, met, heard = random.Random(3), Counter(), Counter()
    while game.to_act and len(game.actions) < 600:
        kind = game._record.flow.stage, game._record.flow.question
        met[kind] += 1
        if met[kind] in (1, 30):
            legal = game.legal_actions().tolist()
            assert_same_moment(moment_of(session, {*legal[:12], legal[-1]}, heard), game)
        game.apply(action := lively_action(game, chance))
        assert call("ty_apply", session, int(action)) == 0
    assert_same_moment(moment_of(session, [], heard), game)
    assert sum(question > 0 for _, question in met) >= 2


def test_a_library_without_the_packs_refuses_a_battle_with_them():
    file = data_files.battle_file("test", load_battle(1, ["firefight"]))
    assert call("ty_load", ctypes.create_string_buffer(file), len(file), 0, 0) == Error.NEEDS_PACKS


def test_a_full_history_takes_no_more():
    player = ScriptPlayer("random")
    kept = (
        loaded(data_files.battle_file("test", load_battle(1))),
        loaded(data_files.bots_file([(player, player)])),
    )
    session = memory(call("ty_game_size"))
    call("ty_new_game", session, call("ty_game_size"), *kept, 3, 0)
    inside = session_at(ctypes.addressof(session))
    inside.length = len(inside.history)
    assert call("ty_apply", session, inside.game.legal[0]) == call("ty_ask", session, 0) == Error.HISTORY_FULL
