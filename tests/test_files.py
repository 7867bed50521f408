import os

import pytest

from ty_env.files import refuse_to_replace, write_atomically


def test_a_file_that_is_briefly_in_use_is_still_replaced(tmp_path, monkeypatch):
    replace, refusals = os.replace, [PermissionError(13, "in use")] * 2

    def in_use(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", in_use)
    write_atomically(tmp_path / "bot", "new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("bot", "new")]


def test_a_failure_names_the_file_that_was_asked_for(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match=r"file/below/results\.json"):
        write_atomically(tmp_path / "file" / "below" / "results.json", "{}")


def test_an_existing_file_is_refused_and_a_device_is_not(tmp_path):
    (tmp_path / "old").touch()
    refuse_to_replace(tmp_path / "new", os.devnull)
    with pytest.raises(ValueError, match="old already exists"):
        refuse_to_replace(tmp_path / "new", tmp_path / "old")
