import copy
import json
import os
import pickle
import re
import shutil

import jsonschema
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ty_env.content import ContentError, battle_from_document, json_schemas, load_battle, validate
from ty_env.engine.records.codes import Result
from ty_env.files import read_yaml, write_atomically
from ty_env.files.text import MAX_BYTES

TABLES = {"unit_table": "units_v1", "combat_table": "combat_table_v1"}
AS_SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "blank rows": lambda text: ("\n" + text + "\n  \n").encode(),
    "capitals": lambda text: (
        text.replace("gun", "GUN").replace("turns", "Turns").replace("DP", "dp").encode()
    ),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
}
AS_EXPORTED = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "title": lambda text: "My box,,\n,,\n# typed in\n" + text,
    "quotes": lambda text: "".join('"' + line.replace(",", '", "') + '",\n' for line in text.splitlines()),
    "notes": lambda text: text.replace("\n", ",Notes\n"),
    "exponents": lambda text: text.replace("\n3,", "\n3.00E+00,").replace(",12,", ",1.2E+01,"),
    "odds in words": lambda text: text.replace("1-4", "1 to 4").replace("3-2", "3:2"),
}


def kind(battle, name):
    return battle.board.kinds[battle.kind_names.index(name)]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        (
            "scenario_v1.yaml",
            "scenario: Kampf um Mühlheim, 6 turns on 12 x 6 hexes, 8 US and 11 Soviet counters",
        ),
        ("custom_battle_v1.yaml", "scenario: A bought battle, 10 turns"),
        (
            "force_v1.yaml",
            "force: soviet, small, seize villages, fair: 54.8 of 60 points, hesitates at 1 and",
        ),
        ("units_v1.yaml", "units: changes M1, T-72, T-72-PT"),
        ("units_v1.csv", "units: changes M1, T-72, T-72-PT"),
        ("combat_table_v1.yaml", "combat table: changes 3 results; rows 1, 2, 4, 5 stay as shipped"),
        ("combat_table_v1.csv", "combat table: changes 3 results; rows 1, 2, 4, 5 stay as shipped"),
        ("../../ty_env/data/maps/map_1.yaml", "map: 22 x 32 hexes"),
        ("../../ty_env/data/units.yaml", "units: changes no type; adds no type"),
        ("../../ty_env/data/scenarios/warthogs.yaml", "scenario: Warthogs Bar the Door, 12 turns"),
    ],
)
def test_validate_knows_each_kind_of_file(samples, name, line):
    assert validate(samples / name).startswith(line)


@pytest.mark.parametrize("suffix", [".yaml", ".csv"])
def test_tables_are_laid_over_a_shipped_scenario(samples, suffix):
    battle = load_battle(4, options={option: samples / (name + suffix) for option, name in TABLES.items()})
    assert (kind(battle, "M1").gun, kind(battle, "M1").gun_range, kind(battle, "T-72-PT").gun_range) == (
        12,
        10,
        9,
    )
    assert (kind(battle, "Kürassier").gun, kind(battle, "Kürassier").tank) == (7, True)
    assert (battle.board.table[5][7], battle.board.table[0][0]) == (Result.D, Result.DP)
    assert not battle.shipped
    assert battle.data_hash != load_battle(4).data_hash


def test_a_map_is_laid_over_a_shipped_sheet(tmp_path):
    own = {**load_battle(1).map.to_document(), "name": "Mine", "heights": None}
    write_atomically(tmp_path / "mine.json", json.dumps(own))
    battle = load_battle(8, options={"map_1": tmp_path / "mine.json"})
    assert not any(battle.map.level[at] for at in battle.map.place("map 1").hexes)


def test_a_file_may_be_based_on_a_shipped_scenario_and_is_read_again_when_changed(tmp_path, samples, rows):
    shutil.copy(samples / "units_v1.csv", tmp_path)
    path = tmp_path / "mine.yaml"
    text = "based_on: first_blood\nunit_table: units_v1.csv\nsoviet: {forces: {observer: ~}}\nturns: "
    path.write_text(text + "3")
    first = load_battle(path)
    assert load_battle(str(path)) is first
    assert (first.board.turns, kind(first, "M1").gun, rows(first, "soviet").ids("ACRV")) == (3, 12, [])
    path.write_text(text + "4")
    assert load_battle(path).board.turns == 4


def test_a_files_variant_is_named_after_a_hash(samples):
    path = samples / "scenario_v1.yaml"
    assert load_battle(path).board.options.night
    assert not load_battle(f"{path}#by_day").board.options.night


@pytest.mark.parametrize("form", AS_SAVED)
@pytest.mark.parametrize(
    "name", ["scenario_v1.yaml", "units_v1.csv", "combat_table_v1.yaml", "force_v1.yaml"]
)
def test_files_as_people_save_them(tmp_path, samples, name, form):
    (tmp_path / name).write_bytes(AS_SAVED[form]((samples / name).read_text("utf-8")))
    assert validate(tmp_path / name) == validate(samples / name)


@pytest.mark.parametrize("form", AS_EXPORTED)
@pytest.mark.parametrize("option", TABLES)
def test_tables_as_spreadsheets_export_them(tmp_path, samples, option, form):
    clean, path = samples / f"{TABLES[option]}.csv", tmp_path / "TABLE.CSV"
    path.write_text(AS_EXPORTED[form](clean.read_text("utf-8")), "utf-8")
    assert (
        load_battle(1, options={option: path}).data_hash == load_battle(1, options={option: clean}).data_hash
    )


def test_yaml_keeps_ids_hexes_and_odds_as_typed(tmp_path):
    (tmp_path / "a.yaml").write_text("1: [001, 0101, 0110, 1-4, 1:30, 1_0, 1e3, no, 1412, 0.5, True]")
    assert read_yaml(tmp_path / "a.yaml") == {
        "1": ["001", "0101", "0110", "1-4", "1:30", "1_0", "1e3", "no", 1412, 0.5, True]
    }


ODDS = "die,1-4,1-3,1-2,1-1,3-2,2-1,3-1,4-1,5-1\n"
LAUGHS = "a0: &a0 [x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30)
)
FAULTS = {
    "line.yaml": (
        "based_on: 1\nus:\n  forces:\n    relief:\n      entr: x",
        "line 5: us.forces.relief.entr: unknown",
    ),
    "zone.yaml": (
        "based_on: 1\nvictory:\n  goals:\n    - clear: 2301",
        r"line 4: victory.goals\[1\].clear: hex 2301",
    ),
    "variant.yaml": (
        "based_on: 1\nvariants: {long: {turns: 0}}",
        "variant.yaml#long: turns: expected greater",
    ),
    "base.yaml": ("based_on: surprize", "did you mean 'surprise'"),
    "lost.yaml": ("based_on: 1\nmap: gone.yaml", "line 2: map: no file 'gone.yaml'"),
    "twice.yaml": ("turns: 1\nturns: 2", "line 2: the key 'turns' is given twice"),
    "case.yaml": ("based_on: 1\nturns: 1\nTurns: 2", "Turns: given twice"),
    "tab.yaml": ("us:\n\tedge: west", "line 2: .*use spaces, not tabs"),
    "tag.yaml": ("turns: !!python/name:len", "tags are not read"),
    "two.yaml": ("a: 1\n---\nb: 2", "a second document"),
    "loop.yaml": ("a: &a [*a]", "no finished &a"),
    "empty.yaml": ("# nothing", "the file is empty"),
    "list.yaml": ("- 1", "format: missing"),
    "format.yaml": ("format: ty-env senario", "did you mean 'ty-env scenario'"),
    "binary.yaml": ("PK\3\4\0", "not a text file"),
    "big.yaml": ("#" * (MAX_BYTES + 1), "limit of 1 MiB"),
    "deep.yaml": ("[" * 40 + "]" * 40, "limit of 24"),
    "deeper.yaml": ("[" * 100_000, "nest"),
    "laughs.yaml": (LAUGHS, "limit of 100,000, aliases included"),
    "hole.csv": (ODDS + "3,.,P,,DP,X,X,X,X,X", "line 2: die.3: the cell at 1-2 is empty"),
    "short.csv": (ODDS + "3,.,P,P", "the cell at 1-1 is empty"),
    "long.csv": (ODDS + "3" + ",X" * 10, "a column with no heading"),
    "again.csv": (ODDS + ("3" + ",X" * 9 + "\n") * 2, "line 3: a second row for die 3"),
    "error.csv": (ODDS + "#REF!" + ",X" * 9, "'#REF!' is not a face"),
    "dates.csv": (ODDS.replace("1-4", "04-Jan") + "3" + ",X" * 9, "turned the odds into dates"),
    "column.csv": ("type,defence\nM1,9", "line 2: M1.defence: unknown key; did you mean 'defense'"),
    "name.csv": ("type,defense,movement\nChieftan,9,6", "no such type; did you mean 'Chieftain'"),
    "same.csv": ("type,gun\nT-72,9\nt72,8", "line 3: t72: 'T-72' is given twice"),
    "version.csv": ("type,gun,version\nM1,9,2", "reads version 1, not 2"),
    "many.csv": ("type,gun\n" + "M1,9\n" * 3000, "limit of 2,000"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_faulty_file_is_refused_with_the_place_and_the_fix(tmp_path, name):
    text, message = FAULTS[name]
    (tmp_path / name).write_text(text)
    with pytest.raises(ContentError, match=message) as failure:
        validate(tmp_path / name)
    assert str(failure.value).startswith(str(tmp_path / name))


def test_a_folder_is_no_file(tmp_path):
    with pytest.raises(ContentError, match="not a regular file"):
        validate(tmp_path)


def test_json_schemas_describe_each_kind():
    schemas = json.loads(json.dumps(json_schemas()))
    assert set(schemas) == {"scenario", "map", "units", "combat_table", "force"}
    assert set(schemas["scenario"]["required"]) == {"map", "attacker", "us", "soviet"}


def test_json_schemas_state_limits_in_words_that_validators_know():
    schemas = json_schemas()
    assert not re.search('"[gl]e":', json.dumps(schemas))
    keys = schemas["units"]["$defs"]["Entry"]["properties"]
    limits = [(keys[name]["minimum"], keys[name]["maximum"]) for name in ("gun", "gun_range")]
    assert limits == [(0, 99), (0, 40)]


@pytest.mark.parametrize(
    ("condition", "valid"),
    [
        ({"clear": "Eschbach"}, True),
        ({"any": [{"clear": "Eschbach"}]}, True),
        ({"any": [{"clear": "Eschbach"}], "clear": "Eschbach"}, False),
        ({"claer": "Eschbach"}, False),
    ],
)
def test_the_json_schema_takes_a_condition_as_one_term_or_a_choice(condition, valid):
    schema = {"$defs": json_schemas()["scenario"]["$defs"], "$ref": "#/$defs/Clause"}
    assert jsonschema.Draft202012Validator(schema).is_valid(condition) == valid


def records(battle):
    return battle.boards.array.tobytes(), battle.openings.array.tobytes()


def test_a_document_rebuilds_its_battle_after_the_files_are_gone(tmp_path, samples):
    folder = shutil.copytree(samples, tmp_path / "files")
    battle = load_battle(folder / "custom_battle_v1.yaml", options={"unit_table": folder / "units_v1.csv"})
    document = json.loads(json.dumps(battle.document)) | {"id": "renamed"}
    shutil.rmtree(folder)
    again = battle_from_document(document)
    assert again is not battle
    assert (again.data_hash, records(again)) == (battle.data_hash, records(battle))


def test_a_shipped_battle_pickles_and_copies_as_itself():
    battle = load_battle("surprise.ambush", options={"fog": "none"})
    assert pickle.loads(pickle.dumps(battle)) is copy.deepcopy(battle) is battle


def test_a_document_made_with_other_data_keeps_that_data():
    document = load_battle(1).document
    document["unit_types"]["M1"]["gun"] = 3
    battle = battle_from_document(document)
    assert (kind(battle, "M1").gun, battle.shipped) == (3, False)


def test_the_stored_battle_still_opens(samples, rows):
    battle = battle_from_document(json.loads((samples / "battle_v1.json").read_text("utf-8")))
    assert (battle.data_hash, rows(battle, "us").ids("Leopard II")) == (
        "bb55b744f1164a40",
        ["L11", "L12", "L13"],
    )


@pytest.mark.parametrize("key", ["map", "unit_table", "combat_table", "purchase"])
def test_a_document_opens_no_file(samples, key):
    name = str(samples / "force_v1.yaml")
    change = (
        {"size": "small", "soviet": {"forces": None, "purchase": name}} if key == "purchase" else {key: name}
    )
    with pytest.raises(ContentError, match="must hold all its data itself"):
        battle_from_document({"based_on": 1} | change)


def places(data, path=()):
    members = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    return [path, *(place for key, value in members for place in places(value, (*path, key)))]


JUNK = st.sampled_from(
    [None, True, 0, -1, 1, 99, 10**30, 0.5, "", "x", "0101", "²²", "M1", [], [[]], {}, {"a": 1}]
)


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    data=st.data(), name=st.sampled_from(["scenario_v1.yaml", "force_v1.yaml", "units_v1.yaml"]), junk=JUNK
)
def test_any_spoilt_value_is_read_or_refused(tmp_path, samples, data, name, junk):
    holder = document = read_yaml(samples / name)
    *steps, last = data.draw(st.sampled_from(places(document)[1:]))
    for step in steps:
        holder = holder[step]
    holder[last] = junk
    (tmp_path / name).write_text(json.dumps(document))
    try:
        said = validate(tmp_path / name)
    except ContentError as error:
        said = str(error)
    assert len(said.splitlines()) == 1


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "new folder" / "game.json"
    write_atomically(path, "ü")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"game\.json"):
        write_atomically(path, b"other")
    assert (path.read_text("utf-8"), list(path.parent.iterdir())) == ("ü", [path])


@pytest.mark.parametrize("page", ["data.md", "scenario-files.md", "custom-battles.md"])
def test_the_files_in_the_docs_are_valid(tmp_path, samples, page):
    shutil.copy(samples / "force_v1.yaml", tmp_path / "red.yaml")
    blocks = re.findall(
        r"```(yaml|csv)\n(.*?)```", (samples.parent.parent / "docs" / page).read_text("utf-8"), re.S
    )
    assert len(blocks) >= 2
    for suffix, text in blocks:
        (tmp_path / f"example.{suffix}").write_text(text, "utf-8")
        assert validate(tmp_path / f"example.{suffix}")
