"""Choosing the learner's opponents: those of the stage and, in a league, its past selves and exploiters."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ty_agents.learn.collect.matches import EpisodeResult
from ty_agents.learn.network import Weights
from ty_agents.learn.recipe import SELF, Recipe, Stage
from ty_agents.learn.run.opponents import Players
from ty_env.terms import SIDES

Pairings = dict[tuple[int, str], float]
"""How often to draw each side for the learner with each opponent."""
PAST, EXPLOITER = "past self ", "exploiter "
TARGET = "frozen learner"
"""In an exploit stage, the opponent."""
OTHER_SIDE = "other side"
"""To one learner of a pair, the other."""
MEMORY, LEAST_MEMORY = 200, 20
"""About how many games a running score stands for. A mix's scenarios share them, but each keeps the least."""
GENERATIONS = 8
"""How often a league stage freezes the learner."""


def _key(side: int, opponent: str, scenario: str | None = None) -> str:
    return f"{SIDES[side]} against {opponent}" + (f" in {scenario}" if scenario else "")


@dataclass
class League:
    past: dict[str, Weights] = field(default_factory=dict)
    """The learner's past selves or, in a pair, the other side's. Exploiters are kept here too."""
    scores: dict[str, float] = field(default_factory=dict)
    """The learner's running score, by its side and its opponent, both overall and in each scenario."""
    frozen: int = 0

    def score(self, side: int, opponent: str, scenario: str | None = None) -> float:
        overall = self.scores.get(_key(side, opponent), 0.5)
        return self.scores.get(_key(side, opponent, scenario), overall)

    def note(self, outcomes: list[EpisodeResult], scenarios: Sequence[str]) -> None:
        """`scenarios` names the groups of the mix that was played."""
        shared = max(MEMORY / len(scenarios), LEAST_MEMORY)
        for group, side, opponent, score, _ in outcomes:
            for scenario, memory in ((scenarios[group], shared), (None, MEMORY)):
                before = self.score(side, opponent, scenario)
                self.scores[_key(side, opponent, scenario)] = before + (score - before) / memory

    def freeze(self, weights: Weights, most: int) -> None:
        """To make room, the past self that troubles the learner least retires."""
        self.frozen += 1
        selves = [name for name in self.past if name.startswith(PAST)]
        selves.sort(key=lambda name: -self.score(0, name) - self.score(1, name))
        for name in selves[: max(len(selves) + 1 - most, 0)]:
            del self.past[name]
        if most:
            self.past[f"{PAST}{self.frozen}"] = weights

    def add_exploiter(self, weights: Weights) -> None:
        """It stays for the rest of the run."""
        self.past[f"{EXPLOITER}{1 + sum(name.startswith(EXPLOITER) for name in self.past)}"] = weights

    def pairings(self, recipe: Recipe, stage: Stage, players: Players, paired: bool = False) -> Pairings:
        rival = TARGET if stage.kind == "exploit" else OTHER_SIDE if paired else SELF
        opponents = {
            rival if name == SELF else name: share for name, share in recipe.opponents(stage).items()
        }
        if stage.kind == "league":
            opponents |= {name: stage.past_weight / len(self.past) for name in self.past}
        return {
            (side, name): weight
            for side in range(2)
            for name, weight in opponents.items()
            if side in players.seats_against(name, recipe)
        }

    def prioritised(self, pairings: Pairings, scenario: str) -> Pairings:
        """A pairing's weight grows with the share of its games in this scenario that the learner loses."""
        return {
            (side, name): weight * (0.6 if name == SELF else 1.1 - self.score(side, name, scenario))
            for (side, name), weight in pairings.items()
        }
