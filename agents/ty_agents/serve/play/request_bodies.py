"""What the pages of `team-yankee play` may send."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from ty_agents.serve.play.match import Span
from ty_agents.serve.play.seats import Reactions, Seats, SideName

Name = Annotated[str, Field(max_length=1000)]
Number = Annotated[int, Field(ge=0, lt=2**31)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class BattleRequest(_Request):
    scenario: Name
    packs: list[Name] = []
    options: dict[str, Any] = {}


class GameRequest(BattleRequest):
    """A side with no agent is played by a person."""

    us: Name | None = None
    soviet: Name | None = None
    viewer: SideName | None = None
    two_players: bool = False

    def seats(self) -> Seats:
        """A person sees its own side's view, whatever it asks for."""
        if self.two_players != (self.us is None and self.soviet is None):
            raise ValueError("name an agent for at least one side, or for neither with two players")
        own: SideName | None = "us" if self.us is None else "soviet" if self.soviet is None else self.viewer
        return Seats(us=self.us, soviet=self.soviet, viewer=None if self.two_players else own)


class CampaignRequest(_Request):
    team: Name
    title: Name = ""


class MissionRequest(_Request):
    mission: Annotated[str, Field(pattern="^[a-z0-9]{1,8}$")]
    sit_out: list[Name] = []


class Sitting(_Request):
    side: SideName


class Seen(_Request):
    """How far the page has got, so that a second tab or a double click plays nothing by mistake."""

    reel: Name
    frames: Number


class Pick(Seen):
    pick: Number | None = None


class Move(Pick):
    action: Number


class Delegation(Seen):
    span: Span


class PlatoonOrder(Seen):
    """With no `platoons`, it is for the artillery."""

    platoons: list[Name] = []
    order: Name
    at: Annotated[str, Field(max_length=20)] | None = None


class Preferences(Seen):
    by_hand: list[Number] | None = None
    reactions: Reactions | None = None
