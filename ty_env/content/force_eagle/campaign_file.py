"""The file format of a saved campaign, and its checks."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import Field

from ty_env.content.field_types import Count, Name, look_up
from ty_env.content.force_eagle.formations import Counters, joined
from ty_env.content.force_eagle.missions import elements, fights, mission_titles, teams
from ty_env.files import File, Format, Keyword, Origin, Schema, Where, content_error, shown

LONGEST_NAME = 80
_Word = Annotated[Name, Keyword]
_Tally = Annotated[dict[Name, Count], Field(max_length=60)]
_Names = Annotated[list[Name], Field(max_length=60)]


class _Played(Schema):
    mission: _Word
    winner: Annotated[Literal["us", "soviet", "draw"], Keyword]
    lost: _Tally = Field(default={})
    returned: _Tally = Field(default={})


class _Begun(Schema):
    mission: _Word
    sit_out: _Names = Field(default=[])


class CampaignFile(File):
    FORMAT = Format("ty-env campaign", (dict,))
    """Version 2 added `name`."""
    name: str = Field(default="", max_length=LONGEST_NAME)
    seed: str = Field(pattern="^[0-9]{1,19}$")
    """As text, since it may not fit a JavaScript number."""
    team: _Word
    gas_used: bool = False
    losses: dict[Name, _Names] = Field(default={}, max_length=60)
    reports: list[_Played] = Field(default=[], max_length=60)
    current: _Begun | None = None


def _one_of(name: str, choices: Collection[str], origin: Origin, where: Where) -> str:
    return look_up(name, choices, f"{shown(name)} is not in this campaign", origin, where)


def _check_missions(file: CampaignFile, origin: Origin) -> None:
    entries: list[tuple[str, Where]] = [
        (report.mission, ("reports", index, "mission")) for index, report in enumerate(file.reports)
    ]
    if file.current:
        entries.append((file.current.mission, ("current", "mission")))
    left = list(mission_titles())
    for mission, where in entries:
        if mission not in left:
            fault = f"{shown(mission)} is not a mission that is left to play; c1 to c6 are each played once"
            raise content_error(origin, where, fault)
        left.remove(mission)


def _losses(file: CampaignFile, team: str, origin: Origin) -> Counters:
    whole, losses = joined(elements(team).values()), {}
    for name, ids in file.losses.items():
        kind = _one_of(name, whole, origin, ("losses", name))
        if kind in losses:
            raise content_error(origin, ("losses", name), "given twice; keep one")
        losses[kind] = list(dict.fromkeys(_one_of(id, whole[kind], origin, ("losses", name)) for id in ids))
    return losses


def checked_campaign(data: Any, origin: Origin) -> CampaignFile:
    """With every name in its proper spelling."""
    file = CampaignFile.read(data, origin)
    _check_missions(file, origin)
    team = _one_of(file.team, teams(), origin, ("team",))
    losses, named = _losses(file, team, origin), file.current.sit_out if file.current else []
    home = sorted({_one_of(name, elements(team), origin, ("current", "sit_out")) for name in named})
    going = joined([counters for name, counters in elements(team).items() if name not in home])
    if not fights(
        {kind: [id for id in ids if id not in losses.get(kind, ())] for kind, ids in going.items()}
    ):
        where = ("current", "sit_out") if home else ("losses",)
        raise content_error(origin, where, "leaves no tank or M2 for a mission; list fewer")
    current = file.current and file.current.model_copy(update={"sit_out": home})
    return file.model_copy(update={"team": team, "losses": losses, "current": current})
