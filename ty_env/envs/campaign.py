"""The campaign as one Gymnasium episode: the learner is the US, in its missions and between them."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ty_env.campaign import Campaign
from ty_env.content.force_eagle.catalogue import PREFIX
from ty_env.content.force_eagle.missions import elements
from ty_env.envs.opponents import Opponents
from ty_env.envs.rendering import Rendered
from ty_env.envs.runner import BOUNDS
from ty_env.envs.single_side import SingleSideEnv
from ty_env.observations import Observation
from ty_env.terms import SEEDS, IllegalAction, action_id

_STAGES = ("team", "mission", "sit_out", "battle")
_Step = tuple[Observation, float, bool, bool, dict[str, Any]]


def _size(counters: Mapping[str, list[str]]) -> int:
    return sum(map(len, counters.values()))


class CampaignEnv(SingleSideEnv):
    """The Gymnasium environment "ty_env/TeamYankeeCampaign-v0": Force Eagle's six missions as one episode.

    The learner plays the US. Between missions it picks a team, a mission and the elements that sit out, with
    the extra actions in `choices`. A mission won or drawn is worth 1/6, and one lost -1/6.

    The observation is the battle's, which is zero between missions, and a further part, `campaign`. The flat
    form has that part last. A forfeit loses the mission, or between missions all that are left.

    Args:
        opponent: A script's name, such as "random", "greedy" or "doctrine", any object with `act(view)`, or
            a list of those, from which one is drawn for each game.
        observation: "entities" for a dict of `globals` and `units` arrays, "planes" to add map `planes`, or
            "flat" for the entities as one vector.
        action_features: Also observe a row of features for each legal action, in order of id and padded.
        layout: Another env's `layout`, to get the same shapes and meanings. By default, the smallest that
            fits the scenarios.
        delegate: The kinds of decision that the script `doctrine` answers: any of "setup", "unit_order",
            "facing", "reaction", "artillery" and "special".
        illegal: For an illegal action, "raise" raises `IllegalAction` and leaves the game unchanged, and
            "forfeit" ends the game as a loss.
        render_mode: "ansi", "svg", "rgb_array", "human" or None.
        render_side: Whose view is drawn: "us", "soviet" or "umpire". By default, the learner.
        mask_in: "info" also puts the mask in each info dict, as `action_mask`. After the last step it allows
            action 0 alone, so that a vector env's caller can still sample from it.

    Attributes:
        action_space: The space of the action ids, followed by those of `choices`.
        campaign_features: The name of each number in the observation's `campaign`.

    Raises:
        ValueError: An argument is invalid, or a mission does not fit `layout`.
    """

    def __init__(
        self,
        opponent: Opponents = "doctrine",
        *,
        observation: str = "entities",
        action_features: bool = False,
        layout: Mapping[str, Any] | None = None,
        delegate: Iterable[str] = (),
        illegal: str = "raise",
        render_mode: str | None = None,
        render_side: str | None = None,
        mask_in: str | None = None,
    ) -> None:
        given = {name: value for name, value in locals().items() if name not in ("self", "__class__")}
        super().__init__([PREFIX + mission for mission in Campaign.missions()], "us", **given)
        self._elements = sorted({name for names in Campaign.teams().values() for name in names})
        self.choices = (
            *(f"team {team}" for team in Campaign.teams()),
            *(f"mission {mission}" for mission in Campaign.missions()),
            *(f"sit_out {name}" for name in self._elements),
            "begin",
        )
        """The names of the choices between missions. They are the last ids of the action space."""
        self._campaign, self._stage, self._mission = Campaign(seed=0), "", ""
        self._sitting_out: list[str] = []
        self.campaign_features = tuple(self._features())
        self.action_space = spaces.Discrete(self._runner.layout.actions + len(self.choices))
        self._battle_space = battle = self.observation_space
        count = len(self.campaign_features)
        self.observation_space = (
            spaces.Dict({**battle.spaces, "campaign": spaces.Box(0.0, 1.0, (count,), np.float32)})
            if isinstance(battle, spaces.Dict)
            else spaces.Box(*BOUNDS, (spaces.flatdim(battle) + count,), np.float32)
        )

    @property
    def campaign(self) -> Campaign:
        """A copy of the `Campaign` in play. Pass it to `reset` as the option "campaign" to continue it."""
        if self._stage in ("", "team") and not self._campaign.reports:
            raise RuntimeError("there is no campaign until a team is chosen")
        return Campaign.from_dict(self._campaign.to_dict())

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a campaign, or continue one.

        Args:
            seed: Fixes a new campaign's dice. None continues the sequence.
            options: `{"campaign": ...}` continues a `Campaign`, its `to_dict()` or its file.

        Returns:
            The observation and an info dict.

        Raises:
            ValueError: That campaign is invalid or already over.
        """
        super(SingleSideEnv, self).reset(seed=seed)
        saved = (options or {}).get("campaign")
        campaign = Campaign(seed=0) if saved is None else _loaded(saved)
        if campaign.grade:
            raise ValueError("that campaign is over; reset without it to start another")
        self._campaign, self._stage = campaign, "team" if saved is None else "mission"
        self._mission, self._sitting_out = campaign.current or "", list(campaign._sitting_out)
        if campaign.current:
            self._start_battle()
        return self._observe(), self._info({})

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action id, including those of `choices`, whether it is legal now."""
        mask, first = np.zeros(self._runner.layout.actions + len(self.choices), np.bool_), -len(self.choices)
        if self._stage == "battle":
            mask[:first] = super().action_masks()
        mask[first:] = np.isin(self.choices, self._legal_choices())
        return mask

    def step(self, action: Any) -> _Step:
        """Play an action in a mission, or make a choice between missions.

        Args:
            action: The id of a legal action.

        Returns:
            The observation, the reward, whether the campaign is over, False (nothing truncates), and an info
            dict, with `mission` and `winner` as a mission ends, and `grade` and `is_success` after the last.

        Raises:
            IllegalAction: The action is not legal and `illegal` is "raise", or no campaign is under way.
        """
        if not self._stage:
            raise IllegalAction("no campaign is under way; call reset()")
        campaign = self._campaign
        played = len(campaign.reports)
        if self._stage == "battle":
            self._runner.play(action)
            self._await_turn()
        elif not self._choose(action):
            self._stage = ""
            return (
                self._observe(),
                -len(campaign.missions_left) / 6,
                True,
                False,
                self._info({"is_success": False}),
            )
        if self._stage == "battle" and self.game.result:
            campaign.finish(self.game)
            self._stage, self._mission, self._sitting_out = "" if campaign.grade else "mission", "", []
        if len(campaign.reports) == played:
            return self._observe(), 0.0, False, False, self._info({})
        report = campaign.reports[-1]
        info: dict[str, Any] = {"mission": report.mission, "winner": report.winner or "draw"}
        if campaign.grade:
            info |= {"grade": campaign.grade, "is_success": campaign.grade.endswith("victory")}
        return (
            self._observe(),
            (-1 if report.winner == "soviet" else 1) / 6,
            not self._stage,
            False,
            self._info(info),
        )

    def render(self) -> Rendered:
        """Between missions it shows the bare map of the one that is chosen, or else of the first one left."""
        if self._stage == "battle" or self.render_mode is None:
            return super().render()
        name = self._mission or (*self._campaign.missions_left, "c1")[0]
        battle = self._runner.battles[list(Campaign.missions()).index(name)]
        return self._runner.renderer.position(None, battle, self.metadata["render_fps"])

    def _legal_choices(self) -> list[str]:
        if self._stage == "team":
            return [f"team {team}" for team in Campaign.teams()]
        if self._stage == "mission":
            return [f"mission {mission}" for mission in self._campaign.missions_left]
        if self._stage == "sit_out":
            return [*(f"sit_out {name}" for name in self._campaign.may_sit_out(self._sitting_out)), "begin"]
        return []

    def _choose(self, action: Any) -> bool:
        """False if an illegal choice forfeits the campaign."""
        legal = {
            self._runner.layout.actions + self.choices.index(name): name for name in self._legal_choices()
        }
        try:
            if action_id(action) not in legal:
                offers = ", ".join(f"{number} ({name})" for number, name in legal.items())
                raise IllegalAction(f"action {action} is not legal between missions; choose from {offers}")
        except IllegalAction:
            if self._runner._forfeits:
                return False
            raise
        verb, _, name = legal[action_id(action)].partition(" ")
        if verb == "team":
            self._campaign, self._stage = Campaign(name, int(self.np_random.integers(SEEDS))), "mission"
        elif verb == "mission":
            self._mission, self._stage = name, "sit_out"
        elif verb == "sit_out":
            self._sitting_out.append(name)
        else:
            self._campaign.begin(self._mission, self._sitting_out)
            self._start_battle()
        return True

    def _start_battle(self) -> None:
        """The opponent and the delegates draw on the campaign's seed, so a resumed one plays on alike."""
        random = np.random.default_rng([self._campaign._seed, len(self._campaign.reports)])
        self._runner.seat(self._campaign.resume(), *(int(seed) for seed in random.integers(SEEDS, size=2)))
        self._stage = "battle"
        self._meet_opponent(random)

    def _features(self) -> dict[str, float]:
        campaign, chosen = self._campaign, self._stage != "team"
        winners = {report.mission: report.winner for report in campaign.reports}
        force, whole = campaign.force, elements(campaign.team) if chosen else {}
        found: dict[str, float] = {f"stage_{stage}": self._stage == stage for stage in _STAGES}
        found |= {f"team_{team}": chosen and team == campaign.team for team in Campaign.teams()}
        for mission in Campaign.missions():
            found[f"{mission}_chosen"] = mission == self._mission
            found[f"{mission}_held"] = winners.get(mission, "soviet") != "soviet"
            found[f"{mission}_lost"] = winners.get(mission) == "soviet"
        for name in self._elements:
            found[f"{name}_strength"] = _size(force[name]) / _size(whole[name]) if name in whole else 0.0
            found[f"{name}_sits_out"] = name in self._sitting_out
        return found | {"gas_used": campaign.gas_used}

    def _observe(self) -> Observation:
        """Between missions, the battle's parts are zero."""
        own, space = np.array(list(self._features().values()), np.float32), self._battle_space
        battle = self._runner.observe(self._side) if self._stage == "battle" else _zeros(space)
        return battle | {"campaign": own} if isinstance(battle, dict) else np.concatenate([battle, own])


def _zeros(space: spaces.Space[Any]) -> Any:
    if isinstance(space, spaces.Dict):
        return {name: _zeros(part) for name, part in space.spaces.items()}
    return np.zeros(space.shape or (), np.float32)


def _loaded(saved: Any) -> Campaign:
    saved = saved.to_dict() if isinstance(saved, Campaign) else saved
    return Campaign.from_dict(saved) if isinstance(saved, Mapping) else Campaign.load(saved)
