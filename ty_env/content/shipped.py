"""The shipped scenarios, by id: `<name>` or `<pack>.<name>`, then any `.<variant>`, then any `+<rule>`."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from ty_env.content.field_types import DATA, PACK_DATA, look_up, matching, overlaid
from ty_env.content.force_eagle.catalogue import eagle_ids, eagle_scenario, is_eagle_id
from ty_env.content.options.choices import Rules
from ty_env.content.options.rule_packs import PACKS, preset
from ty_env.content.scenario.scenario_file import ScenarioFile
from ty_env.files import Origin, content_error, read_yaml, shown, suggestion

EIGHT = (
    "to_the_rescue",
    "objective_log",
    "langen_gap",
    "first_blood",
    "warthogs",
    "hill_214",
    "surprise",
    "race_to_the_bridge",
)


@cache
def _files() -> dict[str, Path]:
    files = {name: DATA / "scenarios" / f"{name}.yaml" for name in EIGHT}
    for pack in PACKS:
        files |= {f"{pack}.{path.stem}": path for path in sorted(PACK_DATA.glob(f"{pack}/scenarios/*.yaml"))}
    return files


@cache
def _shipped(name: str) -> dict[str, Any]:
    return dict(with_base(read_yaml(_files()[name]), name))


def value_at(data: Any, key: str) -> Any:
    """From a file that has not been validated yet."""
    found = matching(key, map(str, data)) if isinstance(data, dict) else None
    return data.get(found) if found else None


def variants_of(data: Any) -> dict[str, Any]:
    variants = value_at(data, "variants")
    return variants if isinstance(variants, dict) else {}


def with_variant(data: Any, variant: str, origin: Origin) -> Any:
    variants = variants_of(data)
    return overlaid(data, variants[look_up(variant, variants, f"no variant {shown(variant)}", origin)])


def _family(name: str) -> list[str]:
    return [f"{name}.{variant}" for variant in variants_of(_shipped(name))]


def base_ids() -> list[str]:
    """The eight and their variants, which need no pack."""
    return [*EIGHT, *(id for name in EIGHT for id in _family(name))]


def shipped_ids() -> list[str]:
    """List the scenarios that come with the package.

    Returns:
        The ids of the eight printed scenarios, then of their variants, then of the rule packs' scenarios.
    """
    of_packs = [id for name in _files() if name not in EIGHT for id in (name, *_family(name))]
    return [*base_ids(), *of_packs, *eagle_ids()]


def _is_rule_suffix(part: str) -> bool:
    found = re.fullmatch(r"(\w+)(=\w{1,30})?", part, re.ASCII)
    return part in PACKS or bool(found and found[1] in Rules.model_fields)


def shipped_id(name: str) -> str | None:
    """The id that a number or a loose spelling stands for."""
    first, *suffixes = (re.sub(r"[\s-]+", "_", part.strip()) for part in name.casefold().split("+"))
    head, dot, rest = first.partition(".")
    id = {str(number): id for number, id in enumerate(EIGHT, 1)}.get(head, head) + dot + rest
    parent = id.rpartition(".")[0]
    known = id in _files() or (parent in _files() and id in _family(parent)) or is_eagle_id(id)
    return "+".join([id, *suffixes]) if known and all(map(_is_rule_suffix, suffixes)) else None


def fix_for(name: str) -> str:
    """For an id that is not known."""
    first, *suffixes = name.casefold().split("+")
    wrong = next((suffix for suffix in suffixes if not _is_rule_suffix(suffix)), None)
    if wrong is None or not shipped_id(first):
        return suggestion(first, shipped_ids())
    return (
        f"{shown(wrong)} is not a rule pack or an option; {suggestion(wrong, [*PACKS, *Rules.model_fields])}"
    )


def _without_suffixes(id: str) -> Any:
    if is_eagle_id(id):
        return eagle_scenario(id)
    name, _, variant = id.rpartition(".")
    return _shipped(id) if id in _files() else with_variant(_shipped(name), variant, name)


def shipped_scenario(id: str) -> Any:
    name, *suffixes = id.split("+")
    data = _without_suffixes(name)
    for suffix in suffixes:
        option, _, value = suffix.partition("=")
        data = overlaid(data, {"options": preset(suffix) if suffix in PACKS else {option: value or True}})
    return data


def with_base(data: Any, origin: Origin) -> Any:
    """A scenario that is `based_on` a shipped one, written out."""
    if (base := value_at(data, "based_on")) is None:
        return data
    if not (id := shipped_id(str(base))):
        raise content_error(
            origin, ("based_on",), f"no scenario {shown(base)}; {suggestion(base, shipped_ids())}"
        )
    # Each may have been written in another version of the format, so both are upgraded before they merge.
    shipped = ScenarioFile.FORMAT.read(shipped_scenario(id), id) | ScenarioFile.FORMAT.heading()
    shipped.pop("variants", None)
    return overlaid(shipped, ScenarioFile.FORMAT.read(data, origin))
