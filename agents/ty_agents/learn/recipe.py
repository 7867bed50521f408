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
from ty_env.layout import SERIES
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
    """How a game's result is credited to the decisions that led to it."""

    discount: Share = 0.99
    """Gamma, applied once for each game turn."""
    trace: Share = 0.7
    """Lambda of generalised advantage estimation, applied once for each game turn."""
    trace_per_decision: Share = 0.995
    """A further lambda, applied once for each decision."""
    margin: Share = 0.25
    """The share of the final reward that comes from the last potential. At 0 only the result counts."""


class CreditSettings(AdvantageSettings):
    """How results are credited to decisions. A stage may replace all of this except `potential`."""

    potential: CodeName | None = None
    """Your own shaping potential, as `file.py:function`."""


class Rollouts(Schema):
    """The games that are played between two updates."""

    games: Annotated[Whole, Field(ge=1, le=4096)] = 128
    """The number of games that each worker plays at once."""
    length: Annotated[Whole, Field(ge=8, le=8192)] = 256
    """The decisions played in each of those games between two updates."""
    rows: Annotated[Whole, Field(ge=2, le=100_000)] = 12
    """About how many of a decision's legal actions are stored, if the network scores each one separately."""
    workers: Annotated[Whole, Field(ge=1, le=1024)] = 1
    """The number of workers: threads on this machine, or actors on a Ray cluster."""
    overlap: bool = False
    """Collect the next rollout during the update, with weights that are one update old."""
    keep: dict[Annotated[str, Keyword], Annotated[Share, Field(gt=0)]] = Field(default_factory=dict)
    """For each kind of decision, the share that updates use, as in `{facing: 0.25}`. By default, all."""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.games * self.length > MOST_DECISIONS:
            raise ValueError(f"a rollout holds at most {MOST_DECISIONS:,} decisions; lower games or length")
        kinds = SERIES["decision"]
        for kind in self.keep.keys() - kinds:
            raise ValueError(f"keep: there is no decision {kind!r}; {suggestion(kind, kinds)}")
        return self


class Stage(Schema):
    """One part of a run. Each stage continues from the network that the one before it left."""

    kind: Annotated[Literal["clone", "ppo", "league", "exploit"], Keyword]
    """How the stage trains: `clone`, `ppo`, `league` or `exploit`."""
    share: Annotated[Number, Field(gt=0)] = 1.0
    """The stage's weight when the budget is divided among the stages."""
    scenarios: Mix | None = None
    """A mix that replaces the recipe's `scenarios` in this stage's training games. Trials, the learning curve
    and the report keep the recipe's."""
    opponents: OpponentMix | None = None
    """A mix of agents, in which `self` is the learner. The default is `doctrine` for `ppo`, `self` and
    `doctrine` for `league`, and `self` for `clone` (or `doctrine`, if only one side is trained)."""
    learning_rate: Schedule = (2e-3, 2e-4)
    """A schedule for the learning rate."""
    minibatch: Annotated[Whole, Field(ge=8)] = 2048
    """The decisions in each gradient step."""
    epochs: Annotated[Whole, Field(ge=1, le=100)] = 1
    """The passes over each rollout."""
    credit: AdvantageSettings | None = None
    """Settings that replace the recipe's `credit` in this stage."""
    teacher: Name = "doctrine"
    """In a `clone` stage, the agent to imitate, such as `greedy` or `search:50`."""
    teacher_plays: Annotated[tuple[Share, ...], numbers.NumberList, Field(min_length=1)] = (1.0, 0.0)
    """In a `clone` stage, a schedule for how often the teacher's action is played instead of the
    learner's."""
    clip: Annotated[Share, Field(gt=0)] = 0.2
    """PPO's clipping range."""
    entropy: Schedule = (0.005, 0.001)
    """A schedule for the weight of PPO's entropy bonus."""
    pull: Schedule = (0.02, 0.0)
    """A schedule for the weight of a KL penalty toward the network that the stage began with."""
    average: Annotated[Whole, Field(ge=0)] = 0
    """Keep a moving average of the weights over about this many decisions, or none at 0. The average is then
    the target of `pull`, and is used for the stage's bot, its past selves and the learning curve."""
    past_selves: Annotated[Whole, Field(ge=0, le=64)] = 3
    """In a `league` stage, how many frozen copies of the learner are kept as opponents. A copy is made 8
    times in a stage, and replaces the one that the learner beats most often."""
    past_weight: Number = 1.0
    """In a `league` stage, the weight that past selves and exploiters share in the mix of opponents."""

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
    """The games of the trials, or of the closing report."""

    opponents: OpponentNames | None = None
    """One agent or a list. By default, the stages' opponents, or `greedy` if they have only `self`."""
    games: Annotated[Whole, Field(ge=0, le=1_000_000)] = 200
    """The games for each entry of `scenarios` and each opponent. 0 skips them."""


class MetricsSettings(Schema):
    """The learning curve, which is measured on games that are not trained on."""

    points: Annotated[Whole, Field(ge=1, le=1000)] = 10
    """How many times the network is measured, besides once at the start. A very short run has fewer
    points."""
    opponents: OpponentNames | None = None
    """One agent or a list. By default, the stages' opponents other than `self` and those that need a process
    of their own, or `greedy` if that leaves none."""
    games: Annotated[Whole, Field(ge=0, le=1_000_000)] | None = None
    """The games at each point, for each entry of `scenarios` and each opponent. 0 skips them. By default they
    add up to 5% of the training games since the last point, with at least 16 for each opponent."""


class CrossTableSettings(Schema):
    """The games between the US and the Soviet checkpoints of a run with `sides`."""

    checkpoints: Annotated[Whole, Field(ge=2, le=32)] = 6
    """How many of each side's checkpoints play."""
    games: Annotated[Whole, Field(ge=0, le=1_000_000)] = 40
    """The games between each two of them. 0 skips the table."""


class SideSettings(Schema):
    """The keys that one learner may have in place of the recipe's own."""

    network: NetworkSettings = Field(default_factory=NetworkSettings)
    """This side's network."""
    start_from: Name | None = None
    """The bot that this side starts from."""


class Sides(Schema):
    """Two learners that train against each other."""

    us: SideSettings = Field(default_factory=SideSettings)
    """The US learner."""
    soviet: SideSettings = Field(default_factory=SideSettings)
    """The Soviet learner."""


class Recipe(File):
    """What to train, against whom and for how long. docs/training.md explains it."""

    FORMAT = Format("ty-env recipe")
    format: str
    """Always `ty-env recipe`."""
    version: Whole
    """The version of the format, which is 1."""
    scenarios: Mix = Field(default_factory=lambda: {"to_the_rescue": 1.0})
    """A mix of scenario ids, files, `all` (the eight printed ones) and generated battles, such as
    `generated.small` or `generated.small.0-31`. The weights divide the decisions, not the games."""
    packs: Names = ()
    """The rule packs to play with."""
    options: GivenOptions = Field(default_factory=dict)
    """Rule options, such as `{fog: double_blind}`."""
    allow_test_battles: bool = False
    """Allow generated battles numbered 1,000,000 and up, which are otherwise kept for testing."""
    side: Annotated[Literal["us", "soviet", "both"], Keyword] = "both"
    """The side that the learner plays: `us`, `soviet` or `both`."""
    sides: Sides | None = None
    """Train two learners, one for each side. `sides: {}` gives both the recipe's `network`."""
    delegate: Names = ()
    """The kinds of decision that `doctrine` makes for the learner, in training and afterwards."""
    seed: Annotated[Whole, Field(ge=0, lt=2**63)] = 0
    """The seed of the first weights and of all the run's games."""
    minutes: Annotated[Number, Field(gt=0)] | None = None
    """The budget, in minutes of training. Give either this or `steps`."""
    steps: Annotated[Whole, Field(ge=1)] | None = None
    """The budget, in the learner's decisions. With `sides`, both learners' decisions count."""
    start_from: Name | None = None
    """A bot to fine-tune: `champion`, a run folder or an `.onnx` file. It brings its own `network`, unless
    that is a class of yours. A larger `network.width` adds units that change nothing until trained."""
    network: NetworkSettings = Field(default_factory=NetworkSettings)
    """The network to train."""
    device: Annotated[str, Keyword] = "cpu"
    """Where torch runs the updates. Games are always played on the CPU. `cuda` has not been tested."""
    threads: Annotated[Whole, Field(ge=1, le=1024)] = 1
    """The number of threads that torch uses."""
    rollouts: Rollouts = Field(default_factory=Rollouts)
    """The games that are played between two updates."""
    credit: CreditSettings = Field(default_factory=CreditSettings)
    """How a game's result is credited to the decisions that led to it."""
    stages: Annotated[tuple[Stage, ...], Field(min_length=1, max_length=32)]
    """The parts of the run, in order."""
    temperature: Number = 0.0
    """How the trained agent chooses. At 0 it plays its best action, and at 1 it samples as in training."""
    draw: Names = ()
    """The kinds of decision in which the trained agent samples as in training, whatever its temperature. With
    `[setup, artillery]`, an opponent cannot learn where it will hide or shell."""
    checkpoint_seconds: Number = 30.0
    """The seconds between checkpoints."""
    time_limit: Annotated[Number, Field(gt=0)] = TIME_LIMIT
    """The seconds allowed for each decision of an opponent or teacher that runs in its own process."""
    trials: EvaluationSettings = Field(default_factory=EvaluationSettings)
    """The games after each stage, which decide whether its network becomes the run's agent."""
    report: EvaluationSettings = Field(default_factory=EvaluationSettings)
    """The games of the closing report."""
    metrics: MetricsSettings = Field(default_factory=MetricsSettings)
    """The games of the learning curve."""
    cross_table: CrossTableSettings = Field(default_factory=CrossTableSettings)
    """With `sides`, the games between the two learners' checkpoints."""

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
    def _trials_have_scenarios(self) -> Self:
        if len(self.scenario_mixes()) > 1 and "scenarios" not in self.model_fields_set:
            raise ValueError(
                "a stage has `scenarios`; give the recipe its own too, for trials and the report"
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

    def scenario_mixes(self) -> list[dict[str, float]]:
        """The recipe's, and then those that stages have of their own."""
        return [self.scenarios, *(stage.scenarios for stage in self.stages if stage.scenarios)]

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
        """None leaves a key alone. A new budget replaces the old one, whichever its kind, and new `scenarios`
        replace the stages' own too."""
        given = {key: value for key, value in changes.items() if value is not None}
        budget = {"minutes": None, "steps": None} if given.keys() & {"minutes", "steps"} else {}
        data = self.to_dict()
        for stage in data["stages"] if "scenarios" in given else ():
            stage.pop("scenarios", None)
        return Recipe.read(data | budget | given, "the options")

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

    data = recipe.to_dict() | {"scenarios": recipe.scenarios}
    for owner in (data, *data["stages"]):
        if owner.get("scenarios"):
            owner["scenarios"] = {located(name): weight for name, weight in owner["scenarios"].items()}
    return Recipe.read(data, Path(path))


def default_recipe() -> Recipe:
    """The recipe for a run that names none."""
    stages = [{"kind": "clone"}, {"kind": "ppo", "share": 4, "opponents": ["doctrine", "greedy"]}]
    return Recipe.read({**Recipe.FORMAT.heading(), "minutes": 3, "stages": stages}, "the usual recipe")
