import pytest

from ty_env import ContentError
from ty_env.files import Format


def renamed(data):
    return {"turns" if key == "length" else key: value for key, value in data.items()}


THIRD = Format("ty-env trial", (renamed, lambda data: data | {"turns": data["turns"] * 2}))


@pytest.mark.parametrize(
    "data",
    [{"version": 1, "length": 4}, {"version": 2, "turns": 4}, {"version": 3, "turns": 8}],
)
def test_each_older_version_takes_the_steps_that_it_lacks(data):
    assert THIRD.read(data, "file") == {"version": 3, "turns": 8}


def test_a_file_with_no_heading_is_version_1():
    assert THIRD.read({"length": 4}, "file") == {"turns": 8}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            {"Format": "TY-ENV Trial", "Version": 4},
            "file: version: this release reads versions 1 to 3, not 4",
        ),
        ({"format": "ty-env trial", "version": True}, "not True"),
        ({"format": "ty-env game"}, "is 'ty-env game', and 'ty-env trial' is needed"),
        ({"length": 4}, "format: missing"),
        ([], "expected `key: value` pairs"),
    ],
)
def test_a_newer_or_foreign_file_is_refused(data, words):
    with pytest.raises(ContentError, match=words):
        THIRD.read(data, "file", named=True)
