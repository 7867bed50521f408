"""`team-yankee serve`: a position in, an order out."""

from typing import Any, Literal

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel

from ty_agents.agent import Agent, name_of, version_of
from ty_agents.protocol import messages
from ty_agents.protocol.advice import advise, check_fit, view_to_act
from ty_agents.serve.http.guards import LOOPBACK, guarded_app, on_worker
from ty_agents.serve.replay.opinions import hiding_errors
from ty_env import RULES_VERSION
from ty_env.content import Battle
from ty_env.notation.positions.schema import PositionFile

MOST_BYTES = 2 << 20


class Question(messages.Advise):
    """A position in which one side is to act."""

    type: Literal["advise"] = "advise"


class About(BaseModel):
    name: str
    version: str
    protocol: int
    rules_version: int


class Refusal(BaseModel):
    error: str


_ERRORS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "The request was refused, and `error` says why."},
    502: {"model": Refusal, "description": "The agent failed."},
}


def advice_app(
    agent: Agent, battle: Battle | None = None, host: str = LOOPBACK, origins: tuple[str, ...] = ()
) -> FastAPI:
    """With a battle, every position is read as one of that battle."""
    app = guarded_app(host, MOST_BYTES, origins)

    @app.get("/", response_model=About, operation_id="about")
    def about() -> About:
        """The agent and the versions that this server runs."""
        versions = {"protocol": messages.VERSION, "rules_version": RULES_VERSION}
        return About(name=name_of(agent), version=version_of(agent), **versions)

    @on_worker(app.post("/advise", response_model=messages.Advice, responses=_ERRORS, operation_id="advise"))
    def next_order(question: Question) -> messages.Json:
        """The next whole order of the side to act. The server keeps nothing from one request to the next."""
        view = view_to_act(question.position, battle, "position")
        check_fit(agent, view)
        with hiding_errors(name_of(agent)):
            return {"type": "advice", **advise(agent, view, question.seed)}

    description = _described(app)
    app.get("/openapi.json", include_in_schema=False)(lambda: description)
    return app


def _described(app: FastAPI) -> messages.Json:
    """The engine checks a position itself, so its schema has to be put in here."""
    description = get_openapi(title="Team Yankee advice", version=str(messages.VERSION), routes=app.routes)
    position = PositionFile.model_json_schema(ref_template="#/components/schemas/Position{model}")
    schemas = description["components"]["schemas"]
    schemas |= {f"Position{name}": part for name, part in position.pop("$defs").items()}
    schemas["Position"] = position
    schemas["Question"]["properties"]["position"] = {"$ref": "#/components/schemas/Position"}
    return description
