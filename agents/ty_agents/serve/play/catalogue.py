"""The scenarios and agents on offer. They come from the command line, and a request picks among them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ty_agents.agent import Agent, close
from ty_agents.isolation import load_isolated
from ty_agents.serve.http.guards import HttpError
from ty_agents.serve.map_layers import Json, exact_terms, unbracketed
from ty_env import content
from ty_env.content import Battle
from ty_env.content.battle import outline
from ty_env.content.options.choices import FILE_OPTIONS, chosen, names_files
from ty_env.content.options.rule_packs import check_packs
from ty_env.content.shipped import base_ids, shipped_scenario
from ty_env.files import shown
from ty_env.scripts import script_names
from ty_env.text import option_words


class Catalogue:
    def __init__(
        self,
        scenarios: Sequence[str] = (),
        agents: Sequence[str] = (),
        packs: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
    ) -> None:
        """Whatever is named is loaded once here, so that a mistake shows before the browser opens."""
        self._packs, self._options = check_packs(packs), chosen(options)
        for name in agents:
            close(load_isolated(name))
        scripts = sorted(script_names(), key=lambda name: (not name.startswith("doctrine"), name))
        self.agents = list(dict.fromkeys([*agents, "champion", "search", *scripts]))
        self._scenarios: dict[str, str] = {}
        for scenario in scenarios or content.scenarios()[:1]:
            outline(scenario, packs, self._options)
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
        return [
            {
                "name": name,
                "title": content.summary(source)["title"] if name not in base_ids() else _title(name),
                "number": content.EIGHT.index(name) + 1 if name in content.EIGHT else None,
            }
            for name, source in self._scenarios.items()
        ]

    @cached_property
    def rules(self) -> Json:
        """The options, the packs with their own scenarios, and what the command line has chosen."""
        packs = {
            name: pack | {"scenarios": _scenarios_of(name)} for name, pack in content.rule_packs().items()
        }
        given = {name: value for name, value in self._options.items() if name not in FILE_OPTIONS}
        return {
            "fogs": option_words.FOGS,
            "topics": option_words.option_topics(),
            "amendments": option_words.amendments(),
            "packs": packs,
            "given": {"packs": self._packs, "options": given},
        }

    def summary(self, name: str, options: Mapping[str, Any], packs: Sequence[str]) -> Json:
        """The battle that `battle` would give for the same arguments. This needs no compiled engine."""
        battle = self.outline(name, options, packs)
        terms = content.summary(battle)
        return {key: terms[key] for key in ("title", "attacker", "turns", "night", "options")} | {
            "name": name,
            "goal": unbracketed(battle.goal),
            "terms": exact_terms(battle),
            "in_force": option_words.rules_in_force(battle),
            "forces": {side: _forces(army) for side, army in terms["sides"].items()},
        }

    def outline(self, name: str, options: Mapping[str, Any], packs: Sequence[str] = ()) -> Battle:
        return outline(*self._arguments(name, options, packs))

    def battle(self, name: str, options: Mapping[str, Any], packs: Sequence[str] = ()) -> Battle:
        return content.load_battle(*self._arguments(name, options, packs))

    def check_agent(self, name: str) -> None:
        if name not in self.agents:
            fix = "name it on the command line, with `team-yankee play --agent`"
            raise HttpError(404, f"the agent {shown(name)} is not on offer; {fix}")

    def agent(self, name: str) -> Agent:
        self.check_agent(name)
        return load_isolated(name)

    def _arguments(
        self, name: str, options: Mapping[str, Any], packs: Sequence[str]
    ) -> tuple[str, list[str], dict[str, Any]]:
        if names_files(options):
            raise HttpError(422, "options: a request may not name a file; give it on the command line")
        merged = self._options | chosen(options)
        return self._source(name), [*self._packs, *packs], {k: v for k, v in merged.items() if v != ""}

    def _source(self, name: str) -> str:
        if source := self._scenarios.get(name) or content.known_id(name):
            return source
        raise HttpError(404, f"the scenario {shown(name)} is not on offer; name a file on the command line")


def _scenarios_of(pack: str) -> list[Json]:
    ids = [id for id in content.scenarios() if id.startswith(f"{pack}.")]
    return [{"name": id, "title": _title(id)} for id in ids]


def _title(id: str) -> str:
    return str(shipped_scenario(id)["title"])


def _forces(army: Json) -> str:
    counts: dict[str, int] = {}
    for force in army.get("forces", ()):
        for kind, labels in force["units"].items():
            counts[kind] = counts.get(kind, 0) + len(labels)
    listed = [f"{count} {kind}".replace(" ", "\N{NO-BREAK SPACE}") for kind, count in counts.items()]
    return ", ".join(listed + ["artillery"] * bool(army.get("artillery"))) or "bought in secret"
