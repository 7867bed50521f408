"""Writes docs/packs/options.md from the notes in the engine's records."""

from pathlib import Path

from ty_env.content import pack_options
from ty_env.content.options.pack_fields import values_of
from ty_env.content.units.unit_types import TYPE_KEYS
from ty_env.engine.records.fields import hints_of
from ty_env.engine.records.notes import notes_of
from ty_env.engine.records.packs import Gear

PAGE = Path(__file__).parent / "packs" / "options.md"


def listed(values: list[object]) -> str:
    if values[0] is False:
        return "switch"
    return f"0 to {values[-1]}" if values[0] == 0 else ", ".join(f"`{value}`" for value in values)


def packs_of(about: dict[str, dict[str, object]]) -> str:
    on = {pack: value for pack, value in about["packs"].items() if value}
    return ", ".join(f"`{pack}`" + f" ({value})" * (value is not True) for pack, value in on.items())


def page() -> str:
    notes = notes_of(Gear)
    lines = [
        "# The packs' options\n",
        "A switch is off by default, and a choice takes its first value. [Rule packs](../packs.md) shows how",
        "to set them. `python docs/make_pack_options.py` writes this page.\n",
        "| Option | Values | Set by | Rule |\n|---|---|---|---|",
        *(
            f"| `{name}` | {listed(about['values'])} | {packs_of(about)} | {about['note']} |"
            for name, about in pack_options().items()
        ),
        "\n## Gear\n",
        "The keys of a unit type's [`gear`](units.md#gear).\n",
        "| Key | Values | Meaning |\n|---|---|---|",
        *(
            f"| `{name}` | {'a type' if name in TYPE_KEYS else listed(values_of(hint))} | {notes[name]} |"
            for name, hint in hints_of(Gear).items()
        ),
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
