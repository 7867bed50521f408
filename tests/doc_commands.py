"""Runs the command lines of the docs in this process, on few games."""

import io
import shlex
import sys

import pytest
import typer
from fastapi.testclient import TestClient

from ty_agents import cli
from ty_agents.serve.http import hosting

SMALL = {
    "evaluate": "--games 2 --workers 1",
    "tournament": "--games 2 --workers 1",
    "play": "--port 0 --saves saves",
    "replay": "--port 0",
    "serve": "--port 0",
}
"""Added to the end, where a flag overrides the same one before it."""


def arguments_of(line):
    """What follows `team-yankee`, or None if the line runs another program."""
    match shlex.split(line.removesuffix("&").partition(" > ")[0], comments=True):
        case ["team-yankee", *arguments]:
            return arguments
        case ["python", "train.py" | "evaluate.py" as script, *arguments]:
            return [script.removesuffix(".py"), *arguments]
    return None


def parse(arguments):
    """Raises an error if the command, a flag or the type of a value is unknown."""
    name, *rest = arguments
    typer.main.get_command(cli.application()).commands[name].make_context(name, rest)


def run(arguments, monkeypatch):
    """A server answers one request for its first page, and stops."""

    def serve_once(app, listener, path, *_, **__):
        with listener, TestClient(app, base_url="http://127.0.0.1") as client:
            assert client.get(path).status_code == 200

    monkeypatch.setattr(hosting, "run", serve_once)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    if arguments[0] in ("evaluate", "tournament") and not {"--scenario", "--suite"} & set(arguments):
        arguments = [*arguments, "--scenario", "1"]
    with pytest.raises(SystemExit) as stop:
        cli.main([*arguments, *SMALL.get(arguments[0], "").split()])
    assert stop.value.code == 0
