"""Writes docs/packs/options.md from the notes in the engine's records, and the packs' data."""

import re
from collections import defaultdict
from pathlib import Path

from ty_env.content import pack_options
from ty_env.content.field_types import PACK_DATA
from ty_env.content.options.pack_fields import values_of
from ty_env.content.units.pack_units import pack_units
from ty_env.content.units.unit_types import TYPE_KEYS
from ty_env.engine.records.fields import hints_of
from ty_env.engine.records.notes import notes_of
from ty_env.engine.records.packs import Gear
from ty_env.files import read_yaml

PAGE = Path(__file__).parent / "packs" / "options.md"
TOPICS = ("gunnery", "night", "troops", "air", "support", "operations", "units")


def listed(values: list[object]) -> str:
    if values[0] is False:
        return "switch"
    return f"0 to {values[-1]}" if values[0] == 0 else ", ".join(f"`{value}`" for value in values)


def packs_of(about: dict[str, dict[str, object]]) -> str:
    on = {pack: value for pack, value in about["packs"].items() if value}
    return ", ".join(f"`{pack}`" + f" ({value})" * (value is not True) for pack, value in on.items())


def linked(option: str) -> str:
    """The option's name, as a link to the first page that explains it."""
    texts = {topic: PAGE.with_stem(topic).read_text("utf-8") for topic in TOPICS}
    pages = [topic for topic, text in texts.items() if re.search(rf"\*\* (`\w+`, )?`{option}\b", text)]
    pages += [topic for topic, text in texts.items() if f"`{option}`" in text]
    return f"[`{option}`]({pages[0]}.md)"


def owners(key: str) -> str:
    """The types that have this gear, grouped by its value."""
    groups = defaultdict(list)
    for name, kind in pack_units().types.items():
        if key in (gear := kind.gear.model_dump(exclude_defaults=True)):
            groups[gear[key]].append(name)
    return "<br>".join(
        f"**{value}:** " * (value is not True) + ", ".join(names) for value, names in groups.items()
    )


def page() -> str:
    notes = notes_of(Gear)
    lines = [
        "# The packs' options\n",
        "<!-- `python docs/make_pack_options.py` writes this page. -->\n",
        "A switch is off by default, and a choice takes its first value. [Rule packs](../packs.md) shows how",
        "to set them. Each name links to its full rules.\n",
        "| Option | Values | Set by | Rule |\n|---|---|---|---|",
        *(
            f"| {linked(name)} | {listed(about['values'])} | {packs_of(about)} | {about['note']} |"
            for name, about in pack_options().items()
        ),
        "\n## Gear\n",
        "These are the keys of a unit type's [`gear`](units.md#gear).\n",
        "| Key | Values | Meaning | Types that have it |\n|---|---|---|---|",
        *(
            f"| `{name}` | {'a type' if name in TYPE_KEYS else listed(values_of(hint))} | {notes[name]} "
            f"| {owners(name)} |"
            for name, hint in hints_of(Gear).items()
        ),
        "\n## Formations\n",
        "| Name | Units |\n|---|---|",
        *(
            f"| `{name}` | {', '.join(f'{count} x {kind}' for kind, count in units.items())} |"
            for name, units in read_yaml(PACK_DATA / "formations.yaml")["formations"].items()
        ),
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
