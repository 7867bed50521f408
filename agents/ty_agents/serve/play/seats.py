"""Who plays a game in the browser, and the .seats file that says so beside the saved game."""

from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel

from ty_env.files import Format, read_json, validated
from ty_env.terms import SIDES

FORMAT = Format("ty-env seats", (dict,))
"""Version 2 added `rules`, `orders`, and games for two people."""

SideName = Literal["us", "soviet"]
Reactions = Literal["ask", "ask_and_hide", "auto"]


class Seats(BaseModel):
    """An agent's name for each side, or None for a person."""

    us: str | None
    soviet: str | None
    viewer: SideName | None
    """None is the umpire or, with two people, whoever has the screen."""

    @property
    def people(self) -> list[str]:
        return [side for side in SIDES if getattr(self, side) is None]

    @property
    def players(self) -> dict[str, str]:
        return {side: getattr(self, side) or "a person" for side in SIDES}


class Order(BaseModel):
    order: str
    at: str | None = None


class StandingOrders(BaseModel):
    """All that a person has told its side to do from now on."""

    platoons: dict[str, Order] = {}
    support: Order | None = None
    by_hand: list[int] = []
    """The rows of the units that the person plays while the platoons follow their orders."""
    reactions: Reactions = "ask"


class SeatsFile(BaseModel):
    """A .seats file: who played, enough to list the game without opening it, and the secret orders."""

    format: str = FORMAT.name
    version: int = FORMAT.version
    seats: Seats
    title: str
    rules: str = ""
    turn: int
    outcome: str | None
    time: AwareDatetime
    orders: dict[SideName, StandingOrders] = {}


def read_seats(path: Path) -> SeatsFile:
    return validated(SeatsFile, FORMAT.read(read_json(path), path.name), path.name)
