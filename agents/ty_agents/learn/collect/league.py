"""Choosing the learner's opponents: those of the stage and, in a league, its past selves and exploiters."""

from dataclasses import dataclass, field

from ty_agents.learn.collect.matches import EpisodeResult
from ty_agents.learn.network import Weights
from ty_agents.learn.recipe import SELF, Recipe, Stage
from ty_agents.learn.run.opponents import Players
from ty_env.terms import SIDES

PAST, EXPLOITER = "past self ", "exploiter "
TARGET = "frozen learner"
"""In an exploit stage, the opponent."""
OTHER_SIDE = "other side"
"""To one learner of a pair, the other."""
MEMORY = 200
"""About how many games a running score stands for."""
GENERATIONS = 8
"""How often a league stage freezes the learner."""


@dataclass
class League:
    past: dict[str, Weights] = field(default_factory=dict)
    """The learner's past selves or, in a pair, the other side's. Exploiters are kept here too."""
    scores: dict[str, float] = field(default_factory=dict)
    """The learner's running score, by its side and its opponent."""
    frozen: int = 0

    def score(self, side: int, opponent: str) -> float:
        return self.scores.get(f"{SIDES[side]} against {opponent}", 0.5)

    def note(self, outcomes: list[EpisodeResult]) -> None:
        for _, side, opponent, score, _ in outcomes:
            before = self.score(side, opponent)
            self.scores[f"{SIDES[side]} against {opponent}"] = before + (score - before) / MEMORY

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

    def pairings(
        self, recipe: Recipe, stage: Stage, players: Players, paired: bool = False
    ) -> dict[tuple[int, str], float]:
        """In a league, an opponent's weight grows with the share of the games that it takes."""
        rival = TARGET if stage.kind == "exploit" else OTHER_SIDE if paired else SELF
        opponents = {
            rival if name == SELF else name: share for name, share in recipe.opponents(stage).items()
        }
        if stage.kind == "league":
            opponents |= {name: stage.past_weight / len(self.past) for name in self.past}
        pairings = {
            (side, name): weight
            for side in range(2)
            for name, weight in opponents.items()
            if side in players.seats_against(name, recipe)
        }
        if stage.kind != "league":
            return pairings
        return {
            (side, name): weight * (0.6 if name == SELF else 1.1 - self.score(side, name))
            for (side, name), weight in pairings.items()
        }
