"""Stored games of each script. Results name a script's version, so a version must always play alike.

After raising a version in `ty_env.scripts.VERSIONS`, or RULES_VERSION: python tests/scripts/test_versions.py
"""

import hashlib
import json
from pathlib import Path

import pytest

import ty_env
from ty_env import RULES_VERSION
from ty_env.content import EIGHT
from ty_env.scripts import ScriptPlayer, script_names

STORED = Path(__file__).with_name("stored_games.json")
SEED = 1987
BATTLES = {name: (name, []) for name in EIGHT}
BATTLES |= {name: (name, []) for name in ("firefight.breach", "fire_team.rhine_army", "force_eagle.t7")}
BATTLES["three packs"] = ("first_blood", ["house", "firefight", "fire_team"])


def version_of(script):
    return f"{script} {ScriptPlayer(script).version}, rules {RULES_VERSION}"


def played(script, scenario, packs):
    """The number of decisions and a hash of the actions, with the script on both sides."""
    game, player, actions = ty_env.Game(scenario, SEED, packs=packs), ScriptPlayer(script, SEED), []
    while game.to_act:
        view = game.view(game.to_act)
        actions.append(player.choose(view._battle.board, view._record))
        game.apply(actions[-1])
    return f"{len(actions)} decisions, {hashlib.sha256(str(actions).encode()).hexdigest()[:16]}"


def stored_games():
    return json.loads(STORED.read_text(encoding="utf-8"))


@pytest.mark.parametrize("battle", BATTLES)
@pytest.mark.parametrize("script", script_names())
def test_a_script_plays_as_its_version_did(script, battle):
    stored = stored_games().get(version_of(script), {})
    assert battle in stored, "this version has no stored game: run this file"
    assert played(script, *BATTLES[battle]) == stored[battle], "it plays otherwise: raise its version"


if __name__ == "__main__":
    # A game that is stored under a current version is kept, so running this cannot hide a change.
    old, new = stored_games(), {}
    for script in script_names():
        kept = old.get(version_of(script), {})
        new[version_of(script)] = {name: kept.get(name) or played(script, *BATTLES[name]) for name in BATTLES}
    STORED.write_text(json.dumps(new, indent=2) + "\n", encoding="utf-8", newline="\n")
