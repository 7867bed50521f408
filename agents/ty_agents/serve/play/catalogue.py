"""The scenarios and agents on offer. They come from the command line, and a request picks among them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ty_agents.agent import Agent, close
from ty_agents.isolation import load_isolated
from ty_agents.serve.http.guards import HttpError
from ty_agents.serve.map_layers import Json
from ty_env import content
from ty_env.content import Battle
from ty_env.content.options.choices import Rules, chosen, names_files
from ty_env.content.shipped import base_ids, shipped_scenario
from ty_env.files import shown
from ty_env.scripts import script_names

_SUMMARY = ("title", "goal", "attacker", "turns", "night", "options")


class Catalogue:
    def __init__(
        self,
        scenarios: Sequence[str] = (),
        agents: Sequence[str] = (),
        packs: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
    ) -> None:
        """Whatever is named is loaded once here, so that a mistake shows before the browser opens."""
        self._packs, self._options = packs, dict(options or {})
        for name in agents:
            close(load_isolated(name))
        scripts = sorted(script_names(), key=lambda name: (not name.startswith("doctrine"), name))
        self.agents = list(dict.fromkeys([*agents, "champion", "search", *scripts]))
        self._scenarios: dict[str, str] = {}
        for scenario in scenarios or content.scenarios()[:1]:
            content.load_battle(scenario, packs, self._options)
        extra = [each for each in scenarios if content.known_id(each) not in base_ids()]
        for scenario in (*extra, *base_ids()):
            self._scenarios[self.name_of(scenario)] = scenario

    def name_of(self, scenario: str) -> str:
        """A file goes by its name, without its folder."""
        if id := content.known_id(scenario):
            return id
        name = Path(scenario).name
        while self._scenarios.get(name, scenario) != scenario:
            name += "+"
        return name

    @cached_property
    def listing(self) -> list[Json]:
        return [self.summary(name) for name in self._scenarios]

    @cached_property
    def rules(self) -> Json:
        """The options, and the packs with their own scenarios."""
        fields = Rules.model_json_schema()["properties"].items()
        options = {name: {"values": field.get("enum", [False, True])} for name, field in fields}
        packs = {
            name: pack | {"scenarios": _scenarios_of(name)} for name, pack in content.rule_packs().items()
        }
        return {"options": options | content.pack_options(), "packs": packs}

    def summary(self, name: str) -> Json:
        terms = content.summary(self._source(name), self._packs, self._options)
        return {key: terms[key] for key in _SUMMARY} | {
            "name": name,
            "packed": name.partition(".")[0] in self.rules["packs"],
            "number": content.EIGHT.index(name) + 1 if name in content.EIGHT else None,
            "forces": {side: _forces(army) for side, army in terms["sides"].items()},
        }

    def battle(self, name: str, options: Mapping[str, Any], packs: Sequence[str] = ()) -> Battle:
        if names_files(options):
            raise HttpError(422, "options: a request may not name a file; give it on the command line")
        return content.load_battle(
            self._source(name), [*self._packs, *packs], self._options | chosen(options)
        )

    def check_agent(self, name: str) -> None:
        if name not in self.agents:
            fix = "name it on the command line, with `team-yankee play --agent`"
            raise HttpError(404, f"the agent {shown(name)} is not on offer; {fix}")

    def agent(self, name: str) -> Agent:
        self.check_agent(name)
        return load_isolated(name)

    def _source(self, name: str) -> str:
        if source := self._scenarios.get(name) or content.known_id(name):
            return source
        raise HttpError(404, f"the scenario {shown(name)} is not on offer; name a file on the command line")


def _scenarios_of(pack: str) -> list[Json]:
    ids = [id for id in content.scenarios() if id.startswith(f"{pack}.")]
    return [{"name": id, "title": shipped_scenario(id)["title"]} for id in ids]


def _forces(army: Json) -> str:
    counts: dict[str, int] = {}
    for force in army.get("forces", ()):
        for kind, labels in force["units"].items():
            counts[kind] = counts.get(kind, 0) + len(labels)
    listed = [f"{count} {kind}".replace(" ", "\N{NO-BREAK SPACE}") for kind, count in counts.items()]
    return ", ".join(listed + ["artillery"] * bool(army.get("artillery"))) or "bought in secret"
