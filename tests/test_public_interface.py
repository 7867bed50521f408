"""What the user docs show is promised, and public_interface.txt pins it. Run this to rewrite that file."""

import re
import sys
from pathlib import Path

import pytest

from tests.documented_interface import (
    PAGES,
    REFERENCE,
    VARIABLES,
    arguments,
    code_in,
    in_entry,
    interface,
    with_entry,
)

PINNED = Path(__file__).with_name("public_interface.txt")


def pinned():
    return set(PINNED.read_text("utf-8").splitlines())


def breaks(before, now):
    """Whatever has gone or changed, and any further argument that an old function now needs."""
    needed = " needs argument "
    gone = {line for line in before - now if needed not in line}
    return sorted(
        gone | {line for line in now - before if needed in line and line.split(needed)[0] in before}
    )


def test_nothing_that_was_promised_is_broken():
    assert breaks(pinned(), interface()) == [], "restore these, or put the upgrade step in CHANGELOG.md"


def test_every_addition_is_pinned():
    additions = (interface() ^ pinned()).difference(breaks(pinned(), interface()))
    assert sorted(additions) == [], "run python -m tests.test_public_interface"


@pytest.mark.parametrize(
    ("changed", "is_break"),
    [
        (lambda scenario, seed=0, *, packs=(): 0, False),
        (lambda scenario=1, seed=0: 0, False),
        (lambda scenario, seed=0, undocumented=0: 0, False),
        (lambda scenario: 0, True),
        (lambda scenario, seed=1: 0, True),
        (lambda scenario, *, seed=0: 0, True),
        (lambda scenario, packs=(), seed=0: 0, True),
        (lambda scenario, seed=0, *, undocumented: 0, True),
    ],
)
def test_an_addition_is_told_from_a_break(changed, is_break):
    before, now = ({"f", *arguments("f", each, "games")} for each in (lambda scenario, seed=0: 0, changed))
    assert bool(breaks(before, now)) == is_break


@pytest.mark.parametrize("variable", VARIABLES)
def test_every_member_that_the_docs_use_is_pinned(variable):
    about_python = " ".join(page for page in PAGES | REFERENCE if page != "kits")
    used = set(re.findall(rf"\b{variable}\.(?!json\b)(\w+)", code_in(about_python)))
    lines = pinned()
    assert used
    assert [name for name in used if not any(f"{kind}.{name}" in lines for kind in VARIABLES[variable])] == []


@pytest.mark.parametrize("env", ["ty_env.env", "ty_env/TeamYankee-v0"])
def test_every_argument_of_the_envs_is_pinned(env):
    listed = REFERENCE[env].partition("**Arguments**")[2].partition("\n**")[0]
    names = re.findall(r"^- `(\w+)`", listed, re.MULTILINE)
    assert len(names) > 10
    assert set(names) <= set(re.findall(rf"^{env}\((\w+)\)", PINNED.read_text("utf-8"), re.MULTILINE))


def test_the_api_page_describes_every_function_class_and_member_that_is_pinned():
    def is_described(name):
        if with_entry(name, "") or in_entry(*name.rsplit(".", 1)):
            return True
        return name in sys.modules

    interface()
    names = [line for line in pinned() if re.fullmatch(r"\S+\.\w+", line)]
    assert len(names) > 150
    assert sorted(name for name in names if not is_described(name)) == [], "add these to docs/api.yaml"


def test_every_command_that_the_docs_run_is_pinned_with_its_flags():
    runs = re.findall(r"^(?:team-yankee (\w+)|python (train|evaluate)\.py)(.*)", code_in(), re.MULTILINE)
    used = {
        f"team-yankee {command or script} {flag}".strip()
        for command, script, rest in runs
        for flag in ("", *re.findall(r"--[\w-]+", re.sub(r'"cmd:[^"]*"', "", rest)))
    }
    assert len(used) > 20
    assert sorted(used - pinned() - {"team-yankee --help"}) == []


if __name__ == "__main__":
    for line in breaks(pinned(), interface()):
        print(f"Break: {line}")
    PINNED.write_text("".join(f"{line}\n" for line in sorted(interface())), "utf-8")
