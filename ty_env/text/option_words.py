"""The rule packs and options in words for players: a label and an explanation for each, by topic."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from ty_env.content import Battle, pack_options, rule_packs
from ty_env.content.force_eagle.formations import data_file
from ty_env.content.options.choices import FILE_OPTIONS, SPECIAL_RULES, Rules
from ty_env.content.options.rule_packs import check_packs
from ty_env.engine.packs import unit_tables
from ty_env.engine.packs.air import records as air
from ty_env.engine.packs.gunnery import records as gunnery
from ty_env.engine.packs.night import records as night
from ty_env.engine.packs.operations import records as operations
from ty_env.engine.packs.support import records as support
from ty_env.engine.packs.troops import records as troops
from ty_env.engine.rules.command import COMMAND_RADIUS
from ty_env.notation.words import capital
from ty_env.text.wording import spaced

Json = dict[str, Any]

FOGS = {
    "table": ("Table fog", "You see where every enemy counter is, but not what a hidden one is."),
    "double_blind": ("Double-blind fog", "You see only spotted enemies, and where others were last seen."),
    "none": ("No fog", "Both sides see everything."),
}
_BASE = {
    "command_control": (
        "Command control",
        f"A unit over {COMMAND_RADIUS} hexes from a leader may fail to move.",
    ),
    "copperhead": ("Copperhead", "The US may fire its guided shells."),
    "bannon": ("Bannon", "The US commander may outlive his tank and take over another."),
    "long_range_small_arms": ("Long-range small arms", "Infantry reaches twice as far against troops."),
    "limited_ammo": ("Limited missiles", "Infantry and some vehicles have only a few missiles."),
    "half_range_is_close": (
        "Half range is close",
        "A gun doubles at exactly half its range, as well as nearer.",
    ),
    "weak_shots": ("Weak shots", "A shot worse than 1-4 is rolled at 1-4, instead of being forbidden."),
    "reaction": ("First reaction", "Which enemies may be shot as their move phase opens, before any moves."),
    "t72_restricted": ("Restricted T-72", "Every T-72 must choose between moving and firing."),
}
_PACK_LABELS = {
    "roof_mg": "Roof machine guns",
    "law_depletion": "Limited rockets",
    "faads": "Forward air defence",
    "onmap_mortars": "Mortars on the map",
    "wadis_cliffs": "Wadis and cliffs",
}
_PACK_NOTES = {
    "faads": "Under the air defence rule, some more types of unit can fire at aircraft.",
    "unit_roster": "House takes its unit values from the house rules. Extended adds the packs' unit types.",
}
"""In place of the options' own names and notes, where a player would not understand those."""
_VALUES = {
    "reaction": {"firers": "those that have fired", "movers_only": "none", "any": "any that is spotted"},
    "mine_clearing": {"d10": "by a d10", "d10_slow": "by a d10, slowly"},
}
_PACK_TOPICS = {
    "Gunnery and armour": gunnery,
    "Night and weather": night,
    "Troops and transport": troops,
    "Aircraft": air,
    "Artillery and engineers": support,
    "Arrivals and victory": operations,
    "Unit values": unit_tables,
}
_CLAUSE_IDS = re.compile(r"(?:[A-Z]+-\d+(?:, | to )?)+: | \([A-Z]+-?\d+\)| of [A-Z]+-\d+|`")


def _option(name: str, label: str, note: str, values: Sequence[Any]) -> Json:
    sentences = spaced(_CLAUSE_IDS.sub("", note)).split(". ")
    named = [[value, _VALUES.get(name, {}).get(value) or spaced(str(value))] for value in values]
    return {"name": name, "label": label, "note": ". ".join(map(capital, sentences)), "values": named}


@cache
def option_topics() -> dict[str, list[Json]]:
    """Each rule option but `fog`, by topic, with `name`, `label`, `note`, and `values` with their words."""
    fields, notes = Rules.model_json_schema()["properties"], pack_options()
    base = [_option(name, *_BASE[name], fields[name].get("enum", [False, True])) for name in _BASE]
    return {
        "Special rules": [option for option in base if option["name"] in SPECIAL_RULES],
        "Other readings of the rules": [option for option in base if option["name"] not in SPECIAL_RULES],
        **{
            title: [
                _option(
                    name,
                    _PACK_LABELS.get(name, capital(spaced(name))),
                    _PACK_NOTES.get(name, notes[name]["note"]),
                    notes[name]["values"],
                )
                for name in topic.Options.__annotations__
            ]
            for title, topic in _PACK_TOPICS.items()
        },
    }


def amendments() -> dict[str, dict[str, str]]:
    """What each id of the options `variants` and `time_warp` stands for."""
    return {
        "variants": {name: variant["about"] for name, variant in data_file("variants").items()},
        "time_warp": {name: warp["title"] for name, warp in data_file("time_warp")["warps"].items()},
    }


def rules_in_force(battle: Battle) -> Json:
    """The `packs`, the `fog`, each of the `changes` to the printed game, and all that in one `line`."""
    known, options = rule_packs(), battle.options
    names = check_packs([*battle.sources.scenario.packs, *battle.packs])
    changes = _changes(options)
    preset = {name: value for pack in names for name, value in known[pack]["options"].items()}
    others = sum(options[name] != preset.get(name) for name in changes)
    dropped = sum(name not in changes for name in preset)
    files = [name for name in FILE_OPTIONS if battle.chosen_options.get(name)]
    title, note = FOGS[options["fog"]]
    line = [*(known[pack]["title"] for pack in names), title]
    line += [f"{count} rule{'s' * (count > 1)} changed"] if (count := others + dropped + len(files)) else []
    own_data = [{"label": capital(spaced(name)), "note": "From a file of your own."} for name in files]
    return {
        "line": " \N{MIDDLE DOT} ".join(line),
        "fog": {"label": title, "note": note},
        "packs": [
            {"label": known[it]["title"], "note": f"{known[it]['about']} {known[it]['credit']}"}
            for it in names
        ],
        "changes": [*changes.values(), *own_data],
    }


def _changes(options: Mapping[str, Any]) -> dict[str, Json]:
    """The scenario decides the special rules, so they are no change."""
    found = {}
    for option in (option for topic in option_topics().values() for option in topic):
        name, value = option["name"], options[option["name"]]
        if name not in SPECIAL_RULES and value != Rules.model_fields[name].default:
            words = (
                "" if value is True else ": off" if value is False else f": {dict(option['values'])[value]}"
            )
            found[name] = {"label": option["label"] + words, "note": option["note"]}
    return found
