"""What people really type is read as they meant it, or refused with the cause."""

import json

import pytest

import ty_env
from ty_agents.cli import battles
from ty_env.content import ContentError, validate
from ty_env.content.battle import find_sources
from ty_env.content.compile.battle_records import build_records
from ty_env.content.sources import stored_sources
from ty_env.files import read_json, read_text, read_yaml

RAID = """map: map 1
attacker: soviet
us: {forces: {guard: {units: {M1: %s}}}}
soviet: {forces: {column: {units: {T-72: 3}}}}
victory: {goals: [{clear: Eschbach}]}
"""
NOTES = "type,gun,notes\nM1,12,%s\nT-72,13,%s\n"
ALIASES = "a: [&a0 x" + "".join(f", &a{n + 1} [[[[*a{n}]]]]" for n in range(9)) + "]"
REFUSED = {
    "braces.yaml": ("based_on: 4\noptions: {bannon, limited_ammo}", "line 2: options.bannon: has no value"),
    "block.yaml": ("based_on: 4\noptions:\n  bannon:\n", "line 3: .*`bannon: true` or `bannon: false`"),
    "night.yaml": ("based_on: hill_214\nnight:", "line 2: night: has no value"),
    "force.yaml": ("based_on: 4\nsoviet: {forces: {observer}}", "observer: has no value"),
    "colon.yaml": ("based_on: 4\noptions: {fog:none}", "a space after the colon"),
    "gear.yaml": ("types: {M1: {restricted}}", "restricted: has no value"),
    "comma.yaml": (RAID % "Y21, Y22", "Y22: has no value.*a comma ends a value"),
    "three.yaml": (RAID % "three", "line 3: .*'three' is a word, not an ID"),
    "four.yaml": (RAID % "Four Tanks", "'Four' is a word, not an ID"),
    "and.yaml": (RAID % "Y21 AND Y22", "'AND' is a word"),
    "prose.yaml": (RAID % "Y21 leading", "'leading' is a word"),
    "times.yaml": (RAID % "3x", "'3x' is a word"),
    "aliases.yaml": (ALIASES, "limit of 24, aliases included"),
    "quote.yaml": ("based_on: 4\ntitle: 'Raid\nturns: 5\ngoal: Find the tanks'", "line 2: a quote opens"),
    "keys.yaml": ("".join(f"k{n}: 1\n" for n in range(5001)), "line 5001: .*limit of 5,000"),
    "keys.json": (json.dumps(dict.fromkeys(range(5001))), "limit of 5,000"),
    "fence.yaml": ("```yaml\nbased_on: 4\n```", "remove the lines of backticks"),
    "comma.json": ('{"turns": 1,5}', "not valid JSON.*no comma"),
    "half.json": ('{"title": "\\ud83c"}', "half of a character"),
    "deep.json": ("[" * 30 + "]" * 30, "limit of 24"),
    "many.json": (json.dumps([0] * 100_001), "limit of 100,000"),
    "open.csv": (NOTES % ('"120 mm', "125 mm"), "line 2: a quote"),
    "ditto.csv": (NOTES % ('"', '"'), "line 2: a quote"),
    "inches.csv": (NOTES % ('"big', 'a 5"'), "line 2: a quote"),
    "last.csv": ('type,notes,gun\nM1,"big,12', "line 2: a quote"),
    "title.csv": ('"My box\n' + NOTES % ("", ""), "line 1: a quote"),
    "comment.csv": ('type,gun\nM3,5\n# a,"b\nM1,12', "line 3: a quote"),
    "hash.csv": ("notes,type,gun\n#1 in the box,M1,12\n,T-72,3", "line 2: .*may make the row a comment"),
    "nation.csv": ("type,nation\nM1,us # mine", "nation: holds a #"),
    "decimal.csv": ("type,gun,defense\nM1,12,5,\nM3,5,", "line 2: the row has more cells"),
    "thousand.csv": ("type,gun,missile\nM1,1,000", "1,000 is two cells"),
    "wide.csv": ("type," + ",".join(f"c{n}" for n in range(300)) + "\nM1", "limit of 200"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused_with_the_cause(tmp_path, name):
    text, cause = REFUSED[name]
    (tmp_path / name).write_text(text)
    with pytest.raises(ContentError, match=cause) as failure:
        validate(tmp_path / name)
    assert str(failure.value).startswith(str(tmp_path / name))


@pytest.mark.parametrize(
    "text",
    [
        NOTES % ('a 5" gun', '"big" gun'),
        NOTES % ('"one line,\nand another, or two, or three"', "#2"),
        NOTES % ("\n#M3,9,left out", ""),
        'notes,type,gun\n"#1 in the box",M1,12\n# a comment, with a comma\n,T-72,13',
        'type;gun\n"M1" ;12,0\nT-72;1,3E+01',
    ],
)
def test_quotes_and_hashes_lose_no_row(tmp_path, text):
    (tmp_path / "clean.csv").write_text(NOTES % ("", ""))
    (tmp_path / "typed.csv").write_text(text)
    assert validate(tmp_path / "typed.csv") == validate(tmp_path / "clean.csv")


@pytest.mark.parametrize("ids", ["Y21 to Y23", "hq Y21 ALPHA", "[111,112,113]", "3", "3.0"])
def test_ids_and_counts(tmp_path, ids):
    (tmp_path / "raid.yaml").write_text(RAID % ids)
    assert "3 US and" in validate(tmp_path / "raid.yaml")


def test_a_stored_battle_keeps_an_id_that_is_a_word(tmp_path):
    (tmp_path / "raid.yaml").write_text(RAID % "Y21 Y22")
    document = find_sources(tmp_path / "raid.yaml", {}).text.replace("Y21 Y22", "Y21 and Y22")
    us, _ = build_records(stored_sources(json.loads(document), "battle")).orders_of_battle
    assert [member.label for member in us.members] == ["Y21", "AND", "Y22"]


@pytest.mark.parametrize("style", [{}, {"indent": "\t"}, {"separators": (",", ":")}, {"ensure_ascii": False}])
def test_json_as_python_writes_it(tmp_path, style):
    data = {"name": "\N{EVERGREEN TREE} \x7f\x85", "rates": [0, 5, 1e-05, 1e20], "k" * 2000: None}
    (tmp_path / "a.JSON").write_text(json.dumps(data, **style), "utf-8")
    assert read_yaml(tmp_path / "a.JSON") == data


def test_json_with_too_many_objects_is_refused_before_it_is_parsed(tmp_path):
    (tmp_path / "a.json").write_text("[" + "{}," * 1_000_000)
    with pytest.raises(ContentError, match="limit of 1,000,000"):
        read_json(tmp_path / "a.json", 32 << 20)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["ü", "€…", ". ~ . # | " * 300 + "Mühlheim", "# coding: cp1252\nß"])
def test_text_need_not_look_like_prose(tmp_path, text, encoding):
    (tmp_path / "a").write_text(text, encoding)
    assert read_text(tmp_path / "a") == text


def test_accents_are_joined_to_their_letters(tmp_path):
    (tmp_path / "a").write_text("Mu\u0308hlheim", "utf-8")
    assert read_text(tmp_path / "a") == "M\xfchlheim"


def test_validate_reads_recipes(tmp_path, capsys):
    path = tmp_path / "recipe.yaml"
    path.write_text("format: ty-env recipe\nversion: 1\nsteps: 1e6\nstages: [{kind: ppo}]")
    battles.validate([path])
    assert "valid recipe: 1,000,000 steps on to_the_rescue; stages ppo" in capsys.readouterr().out


def test_show_replaces_a_file_only_when_told_to(tmp_path):
    (path := tmp_path / "map.svg").write_text("mine")
    with pytest.raises(ValueError, match=r"map\.svg already exists"):
        battles.show("1", out=path)
    assert path.read_text() == "mine"
    battles.show("1", out=path, overwrite=True)
    assert "<svg" in path.read_text("utf-8")


def test_call_signs_are_ids(tmp_path):
    (tmp_path / "named.yaml").write_text(RAID % "Alpha Bravo")
    units = ty_env.Game(tmp_path / "named.yaml", 0).view("us").to_dict()["units"]
    assert {"ALPHA", "BRAVO"} <= {unit.get("id") for unit in units}
