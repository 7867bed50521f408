"""Game records for `--save-games`."""

import re
import tempfile
from pathlib import Path

from ty_agents.agent import printable
from ty_agents.arena.matchups import GameResult, Matchup, Plan
from ty_agents.arena.referee import replayed
from ty_agents.folders import numbered_paths
from ty_env.game import Recorder
from ty_env.terms import SIDES


def save_game(plan: Plan, outcome: GameResult, folder: Path) -> None:
    """No file is replaced. Where another game has this one's name, this one gets a number after it."""
    game, name = replayed(plan, outcome.matchup, outcome.actions, outcome.fault), _name(plan, outcome.matchup)
    names = (plan.entrants[entrant].name for entrant in outcome.matchup.seats)
    recorder = Recorder(game, dict(zip(SIDES, map(printable, names), strict=True)))
    for path in numbered_paths(folder, name, ".json"):
        if not path.exists():
            recorder.save(path)
            return
        with tempfile.TemporaryDirectory() as scratch:
            recorder.save(copy := Path(scratch, "game.json"))
            if path.is_file() and path.read_bytes() == copy.read_bytes():
                return


def _name(plan: Plan, matchup: Matchup) -> str:
    """Such as `first_blood-0007-us-1-greedy-soviet-2-random-seed-0`."""
    battle = plan.battles[matchup.battle]
    us, soviet = (f"{entrant + 1}-{_slug(plan.entrants[entrant].name)}" for entrant in matchup.seats)
    scenario = battle.id if battle.shipped else f"{_slug(Path(battle.id).stem)}-{battle.data_hash[:6]}"
    seed = "secret" if plan.secret_seed else str(plan.seed)[-20:]
    return f"{scenario}-{matchup.pair:04}-us-{us}-soviet-{soviet}-seed-{seed}"


def _slug(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9.]+", "_", name)[-32:].strip("_.")
