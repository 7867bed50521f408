"""A training recipe: the YAML file that says what to train, against whom and for how long."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ty_agents.agent import TIME_LIMIT
from ty_agents.learn.model.settings import CodeName, NetworkSettings, with_code_located
from ty_agents.panel import with_members
from ty_agents.runs import is_pair
from ty_env.content import EIGHT, Battle
from ty_env.content.fresh_battles import load_for_games
from ty_env.content.options.choices import GivenOptions
from ty_env.files import File, Format, Keyword, Schema, Whole, keyword, numbers, read_yaml, suggestion
from ty_env.layout import FEATURES
from ty_env.networks import shipped_networks
from ty_env.scripts import DELEGABLE_KINDS, script_names
from ty_env.terms import SIDES

SELF = "self"
"""As an opponent, the network that is learning or, in a pair, the other side's."""
MOST_DECISIONS = 1 << 20
"""In one worker's rollout, which then takes about 8 GB."""


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _weighted(value: Any) -> Any:
    weights: dict[str, Any] = {}
    for item in _listed(value):
        for name, weight in (item if isinstance(item, dict) else {item: None}).items():
            plain = plain_name(str(name).strip())
            if plain in weights and isinstance(item, dict):
                raise ValueError(f"{plain} is given twice; keep one")
            weights[plain] = 1 if weight is None else weight
    return weights


def _panel_shared_out(mix: dict[str, float]) -> dict[str, float]:
    weights: dict[str, float] = {}
    for name, weight in mix.items():
        for member in (members := with_members([name])):
            weights[member] = weights.get(member, 0.0) + weight / len(members)
    return weights


def _per_cent(value: Any) -> Any:
    found = re.fullmatch(r"([0-9]*\.?[0-9]+)\s*%", value.strip()) if isinstance(value, str) else None
    return float(found[1]) / 100 if found and type(value) is str else value


def _at_most_one(value: float) -> float:
    if value > 1:
        raise ValueError(f"expected a share from 0 to 1, not {value:g}; write 0.5 or 50% for a half")
    return value


def plain_name(name: str) -> str:
    """Built-in names in any letter case. Any other may be a path, and stays as it is."""
    known = {SELF, "all", "search", *script_names(), *shipped_networks(), *DELEGABLE_KINDS, *EIGHT}
    return keyword(name) if keyword(name) in known else name


Number = Annotated[numbers.Number, Field(ge=0)]
Share = Annotated[Number, BeforeValidator(_per_cent), AfterValidator(_at_most_one)]
Name = Annotated[str, AfterValidator(plain_name)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_listed)]
Mix = Annotated[dict[Name, Annotated[Number, Field(gt=0)]], BeforeValidator(_weighted), Field(min_length=1)]
"""One name, a list of names, or names with their weights."""
OpponentNames = Annotated[Names, AfterValidator(lambda names: tuple(with_members(names)))]
OpponentMix = Annotated[Mix, AfterValidator(_panel_shared_out)]
Schedule = Annotated[tuple[Number, ...], numbers.NumberList, Field(min_length=1)]
"""One number, or several at even steps from the start of a stage to its end."""


def scheduled_value(setting: tuple[float, ...], progress: float) -> float:
    """A schedule's value when this share of the stage is done."""
    return float(np.interp(progress, np.linspace(0, 1, len(setting)), setting))


class AdvantageSettings(Schema):
    """The settings of advantage estimation. Rates are for each game turn."""

    discount: Share = 0.99
    trace: Share = 0.7
    trace_per_decision: Share = 0.995
    margin: Share = 0.25


class CreditSettings(AdvantageSettings):
    """A whole run's. A stage may replace the rates, but the potential is a part of the network's value."""

    potential: CodeName | None = None


class Rollouts(Schema):
    games: Annotated[Whole, Field(ge=1, le=4096)] = 128
    length: Annotated[Whole, Field(ge=8, le=8192)] = 256
    rows: Annotated[Whole, Field(ge=2, le=100_000)] = 12
    workers: Annotated[Whole, Field(ge=1, le=1024)] = 1
    overlap: bool = False
    keep: dict[Annotated[str, Keyword], Annotated[Share, Field(gt=0)]] = Field(default_factory=dict)
    """By kind of decision, the share that updates use."""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.games * self.length > MOST_DECISIONS:
            raise ValueError(f"a rollout holds at most {MOST_DECISIONS:,} decisions; lower games or length")
        kinds = [name[9:] for name in FEATURES["globals"] if name.startswith("decision_")]
        for kind in self.keep.keys() - kinds:
            raise ValueError(f"keep: there is no decision {kind!r}; {suggestion(kind, kinds)}")
        return self


class Stage(Schema):
    kind: Annotated[Literal["clone", "ppo", "league", "exploit"], Keyword]
    share: Annotated[Number, Field(gt=0)] = 1.0
    opponents: OpponentMix | None = None
    learning_rate: Schedule = (2e-3, 2e-4)
    minibatch: Annotated[Whole, Field(ge=8)] = 2048
    epochs: Annotated[Whole, Field(ge=1, le=100)] = 1
    credit: AdvantageSettings | None = None
    teacher: Name = "doctrine"
    teacher_plays: Annotated[tuple[Share, ...], numbers.NumberList, Field(min_length=1)] = (1.0, 0.0)
    clip: Annotated[Share, Field(gt=0)] = 0.2
    entropy: Schedule = (0.005, 0.001)
    pull: Schedule = (0.02, 0.0)
    average: Annotated[Whole, Field(ge=0)] = 0
    """The decisions that a moving average of the weights spans, or 0 for no average."""
    past_selves: Annotated[Whole, Field(ge=0, le=64)] = 3
    past_weight: Number = 1.0

    @model_validator(mode="after")
    def _keys_fit_the_kind(self) -> Self:
        owners = {"teacher": ["clone"], "teacher_plays": ["clone"]}
        owners |= {key: ["ppo", "league", "exploit"] for key in ("clip", "entropy", "pull")}
        owners |= {"average": ["ppo", "league"], "opponents": ["clone", "ppo", "league"]}
        owners |= {key: ["league"] for key in ("past_selves", "past_weight")}
        for key, kinds in owners.items():
            if key in self.model_fields_set and self.kind not in kinds:
                raise ValueError(f"{key} is for a {' or '.join(kinds)} stage, not {self.kind}; remove it")
        return self


class EvaluationSettings(Schema):
    opponents: OpponentNames | None = None
    """By default, those of the stages."""
    games: Annotated[Whole, Field(ge=0, le=1_000_000)] = 200


class MetricsSettings(Schema):
    """The learning curve on fresh games. `run.metrics` works out the defaults."""

    points: Annotated[Whole, Field(ge=1, le=1000)] = 10
    opponents: OpponentNames | None = None
    games: Annotated[Whole, Field(ge=0, le=1_000_000)] | None = None


class CrossTableSettings(Schema):
    checkpoints: Annotated[Whole, Field(ge=2, le=32)] = 6
    games: Annotated[Whole, Field(ge=0, le=1_000_000)] = 40


class SideSettings(Schema):
    """What one learner of a pair has in place of the recipe's own keys."""

    network: NetworkSettings = Field(default_factory=NetworkSettings)
    start_from: Name | None = None


class Sides(Schema):
    us: SideSettings = Field(default_factory=SideSettings)
    soviet: SideSettings = Field(default_factory=SideSettings)


class Recipe(File):
    """What to train, against whom and for how long. docs/training.md describes each key."""

    FORMAT = Format("ty-env recipe")
    format: str
    version: Whole
    scenarios: Mix = Field(default_factory=lambda: {"to_the_rescue": 1.0})
    packs: Names = ()
    options: GivenOptions = Field(default_factory=dict)
    allow_test_battles: bool = False
    side: Annotated[Literal["us", "soviet", "both"], Keyword] = "both"
    sides: Sides | None = None
    delegate: Names = ()
    seed: Annotated[Whole, Field(ge=0, lt=2**63)] = 0
    minutes: Annotated[Number, Field(gt=0)] | None = None
    steps: Annotated[Whole, Field(ge=1)] | None = None
    start_from: Name | None = None
    network: NetworkSettings = Field(default_factory=NetworkSettings)
    device: Annotated[str, Keyword] = "cpu"
    threads: Annotated[Whole, Field(ge=1, le=1024)] = 1
    rollouts: Rollouts = Field(default_factory=Rollouts)
    credit: CreditSettings = Field(default_factory=CreditSettings)
    stages: Annotated[tuple[Stage, ...], Field(min_length=1, max_length=32)]
    temperature: Number = 0.0
    draw: Names = ()
    checkpoint_seconds: Number = 30.0
    time_limit: Annotated[Number, Field(gt=0)] = TIME_LIMIT
    trials: EvaluationSettings = Field(default_factory=EvaluationSettings)
    report: EvaluationSettings = Field(default_factory=EvaluationSettings)
    metrics: MetricsSettings = Field(default_factory=MetricsSettings)
    cross_table: CrossTableSettings = Field(default_factory=CrossTableSettings)

    @model_validator(mode="after")
    def _one_budget(self) -> Self:
        if (self.minutes is None) == (self.steps is None):
            raise ValueError("give the budget either as `minutes` or as `steps`")
        if self.start_from and not self.network.class_ and self.network.model_fields_set - {"width"}:
            raise ValueError(
                "start_from brings its own network; remove `network`, or give only a larger width"
            )
        return self

    @model_validator(mode="after")
    def _exploiters_are_used(self) -> Self:
        kinds = [stage.kind for stage in self.stages]
        for place in (place for place, kind in enumerate(kinds) if kind == "exploit"):
            if self.sides is not None or self.side != "both":
                raise ValueError("an exploit stage needs one learner that plays both sides")
            if "league" not in kinds[place:] or not (place or self.start_from):
                raise ValueError(
                    f"stage {place + 1}: an exploit stage needs a trained network before it, "
                    "and a league stage after it in which the exploiter plays"
                )
        return self

    @model_validator(mode="after")
    def _keys_fit_the_learners(self) -> Self:
        if self.sides is not None and self.side != "both":
            raise ValueError("`sides` trains a learner for each side; remove it, or do not set `side`")
        if self.sides is None and "cross_table" in self.model_fields_set:
            raise ValueError("cross_table is for two learners; remove it, or add `sides`")
        return self

    def opponents(self, stage: Stage) -> dict[str, float]:
        if self.sides is not None:
            return {SELF: 1.0} | (stage.opponents or {})
        if stage.opponents is not None:
            return stage.opponents
        if stage.kind == "exploit":
            return {SELF: 1.0}
        if stage.kind == "league":
            return {"doctrine": 1.0, SELF: 1.0}
        return {SELF: 1.0} if stage.kind == "clone" and self.side == "both" else {"doctrine": 1.0}

    def opponents_in(self, matches: EvaluationSettings) -> dict[str, float]:
        """The opponents of the trials or of the report. Each weighs as much as it does in training."""
        if not matches.games:
            return {}
        if matches.opponents is not None:
            return dict.fromkeys(matches.opponents, 1.0)
        weights: dict[str, float] = {}
        for stage in self.stages:
            mix = self.opponents(stage)
            for name, weight in mix.items():
                weights[name] = weights.get(name, 0.0) + stage.share * weight / sum(mix.values())
        weights.pop(SELF, None)
        return weights or {"greedy": 1.0}

    @property
    def seats(self) -> tuple[str, ...]:
        """The sides that are trained."""
        return SIDES if self.side == "both" else (self.side,)

    def learners(self) -> dict[str, "Recipe"]:
        """A recipe for each learner, by its folder within the run's: this one, or one for each of `sides`."""
        if self.sides is None:
            return {"": self}
        shared, learners = self.to_dict(), {}
        for stage, written in zip(self.stages, shared["stages"], strict=True):
            written["opponents"] = self.opponents(stage)
        for side in SIDES:
            own = shared["sides"].get(side, {})
            dropped = {"sides", "cross_table", *(["network"] if "start_from" in own else [])}
            data = {key: value for key, value in shared.items() if key not in dropped} | own | {"side": side}
            if (start := data.get("start_from")) and is_pair(Path(start).expanduser()):
                data["start_from"] = str(Path(start, side))
            learners[side] = Recipe.read(data, f"sides.{side}")
        return learners

    def battle(self, scenario: str) -> Battle:
        """The scenario, with the recipe's packs and options."""
        return load_for_games(scenario, self.packs, self.options)

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)

    def changed(self, **changes: Any) -> "Recipe":
        """None leaves a key alone. A new budget replaces the old one, whichever its kind."""
        given = {key: value for key, value in changes.items() if value is not None}
        budget = {"minutes": None, "steps": None} if given.keys() & {"minutes", "steps"} else {}
        return Recipe.read(self.to_dict() | budget | given, "the options")

    def with_workers(self, workers: int | None) -> "Recipe":
        """Change the number of workers that collect games.

        Args:
            workers: The new `rollouts.workers`, or None to keep the recipe's.

        Returns:
            The changed recipe. This one stays as it is.

        Raises:
            ContentError: The number is out of range.
        """
        rollouts = self.rollouts.model_dump(exclude_unset=True) | {"workers": workers}
        return self if workers is None else self.changed(rollouts=rollouts)


def read_recipe(path: str | os.PathLike[str]) -> Recipe:
    """Read and check a training recipe.

    Args:
        path: A YAML file. A scenario or Python file that it names is looked for beside it first.

    Returns:
        The recipe, for `train`.

    Raises:
        ContentError: The file cannot be read, or a key or value in it is wrong.
    """
    recipe = Recipe.read(read_yaml(path), Path(path))
    recipe = Recipe.read(with_code_located(recipe.to_dict(), Path(path).parent), Path(path))

    def located(name: str) -> str:
        beside = Path(path).parent / name
        return str(beside.resolve()) if os.path.isfile(str(beside).partition("#")[0]) else name  # noqa: PTH113

    return recipe.changed(scenarios={located(name): weight for name, weight in recipe.scenarios.items()})


def default_recipe() -> Recipe:
    """The recipe for a run that names none."""
    stages = [{"kind": "clone"}, {"kind": "ppo", "share": 4, "opponents": ["doctrine", "greedy"]}]
    return Recipe.read({**Recipe.FORMAT.heading(), "minutes": 3, "stages": stages}, "the usual recipe")
