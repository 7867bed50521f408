"""Rule packs, which are named presets of options, and how packs and options combine into a battle's rules."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from ty_env.content.field_types import PACK_DATA, Text, matching
from ty_env.content.options.choices import SPECIAL_RULES, PackRules, Rules
from ty_env.content.options.pack_fields import values_of
from ty_env.content.packs import topics
from ty_env.engine.records.fields import hints_of
from ty_env.engine.records.notes import notes_of
from ty_env.engine.records.packs import Options
from ty_env.files import File, Format, Origin, Where, content_error, read_yaml, shown, suggestion, validated

PACKS = ("house", "firefight", "fire_team", "force_eagle")


class PackFile(File):
    FORMAT = Format("ty-env pack")
    title: Text
    about: Text
    credit: Text
    options: PackRules = PackRules()  # type: ignore[valid-type]


@cache
def _pack_file(name: str) -> PackFile:
    path = PACK_DATA / f"{name}.yaml"
    return PackFile.read(read_yaml(path), path)


def preset(name: str) -> dict[str, Any]:
    options: Any = _pack_file(name).options
    return dict(options.model_dump(exclude_unset=True))


def check_packs(packs: Any, origin: Origin = "packs", where: Where = ()) -> tuple[str, ...]:
    """Their proper names. Of one that is given twice, the later counts."""
    listed = [packs] if isinstance(packs, str) else () if packs is None else packs
    if not isinstance(listed, Sequence):
        raise content_error(origin, where, f"expected a list of names, in order, not {shown(packs)}")
    names = []
    for given in listed:
        if not (name := isinstance(given, str) and matching(given, PACKS)):
            raise content_error(origin, where, f"no rule pack {shown(given)}; {suggestion(given, PACKS)}")
        names.append(name)
    return tuple(reversed(dict.fromkeys(reversed(names))))


def rule_packs() -> dict[str, dict[str, Any]]:
    """List the rule packs.

    Returns:
        For each pack's name: its `title`, `about`, `credit`, and the `options` that it sets.
    """
    words = {"title", "about", "credit"}
    return {name: _pack_file(name).model_dump(include=words) | {"options": preset(name)} for name in PACKS}


def pack_options() -> dict[str, dict[str, Any]]:
    """List the options that the rule packs add. Each can also be set alone.

    Returns:
        For each option's name: a `note` on what it does, its `values` with the default first, and `packs`,
        the value that each pack gives it.
    """
    notes, presets = notes_of(Options), {name: preset(name) for name in PACKS}
    return {
        option: {
            "note": notes.get(option, ""),
            "values": values_of(hint),
            "packs": {name: values[option] for name, values in presets.items() if option in values},
        }
        for option, hint in hints_of(Options).items()
    }


def resolve_rules(
    special_rules: bool, origin: Origin, *layers: tuple[Sequence[str], Mapping[str, Any]]
) -> Rules:
    """RUL-2's defaults, then each layer's packs and its options. The later wins."""
    values: dict[str, Any] = dict.fromkeys(SPECIAL_RULES, special_rules)
    for packs, options in layers:
        for name in packs:
            values |= preset(name)
        values |= {key: value for key, value in options.items() if key in Rules.model_fields}
    return check_rules(validated(Rules, values, "options"), origin)


def check_rules(rules: Rules, origin: Origin) -> Rules:
    """Refuses options that clash, or that lack another."""
    for topic in topics():
        if hasattr(topic, "fault") and (fault := topic.fault(rules)):
            raise content_error(origin, ("options",), fault)
    return rules
