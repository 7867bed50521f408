"""Writes docs/file-keys.md from the files' schemas, and the tables of options, prices and air ratings."""

from pathlib import Path

from ty_env.content import json_schemas
from ty_env.content.custom.generator import MOST_COUNTERS, SHAPES
from ty_env.content.custom.purchases import ATTACKS, prices
from ty_env.content.json_schema import described_schema
from ty_env.content.options.choices import SPECIAL_RULES, Choices, PackRules
from ty_env.content.scenario.scenario_file import ForceKeys, ScenarioKeys, SideKeys
from ty_env.content.units.pack_units import pack_units

DOCS = Path(__file__).parent
MARK = "<!-- `python docs/make_reference.py` writes the rest. -->\n"
SECTIONS = {
    "scenario": "## Scenario file",
    "Side": "### Side",
    "Force": "### Force",
    "Roster": "### Lot",
    "Quota": "### Quota",
    "RandomGroups": "### Random groups",
    "Leaders": "### Leaders",
    "Morale": "### Morale",
    "LimitedArtillery": "### Artillery",
    "Salvoes": "### Salvoes",
    "Works": "### Works",
    "Victory": "### Victory",
    "Goal": "### Goal",
    "Demolition": "### Demolition",
    "Air": "### Air",
    "Airborne": "### Airborne",
    "Guns": "### Calibre",
    "Shells": "### Shells",
    "Mines": "### Mines",
    "VictoryTerms": "### Outcome",
    "SideVictoryTerms": "### Outcome for a side",
    "Clause": "### Condition",
    "Term": "### Term",
    "map": "## Map file",
    "units": "## Unit table",
    "Entry": "### Unit type",
    "combat_table": "## Combat table",
    "force": "## Force file",
    "Artillery": "### Bought artillery",
}
"""The heading of each kind of file, and of each part of one."""
LINKS = {
    "Rules": "[options](options.md)",
    "Gear": "[gear](packs/options.md#gear)",
    "UnitType": "[unit type](#unit-type)",
}
PACK_KEYS = {"scenario": ScenarioKeys, "Side": SideKeys, "Force": ForceKeys}
SALVOES = {"he": "HE", "icmdp": "ICMDP", "fascam": "FASCAM", "copperhead": "Copperhead"}


def table(headings: str, rows: list[list[object]]) -> str:
    cells = [headings.split("|"), ["---"] * len(headings.split("|")), *rows]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in cells)


def values(key: dict) -> str:
    """What a key takes, in words."""
    forms = [form for form in key.get("anyOf", [key]) if form.get("type") != "null"]
    if len(forms) > 1:
        return "text"
    (form,) = forms
    if part := form.get("$ref", "").rpartition("/")[2]:
        title = SECTIONS.get(part, "").strip("# ").lower()
        return LINKS.get(part) or f"[{title}](#{title.replace(' ', '-')})"
    if "enum" in form:
        return ", ".join(f"`{value}`" for value in form["enum"])
    if inner := form.get("items") or form.get("additionalProperties"):
        kind, most = (
            "list" if "items" in form else "mapping",
            form.get("maxItems") or form.get("maxProperties"),
        )
        plain = inner is True or not {"$ref", "enum", "minimum"} & inner.keys()
        return kind + ("" if plain else f" of {values(inner)}") + (f" (at most {most})" if most else "")
    if form.get("type") == "integer":
        return f"{form['minimum']} to {form['maximum']}"
    return {"boolean": "`true`, `false`", "string": "text"}.get(form.get("type"), "")


def default(key: dict) -> str:
    if "default" not in key:
        return "required"
    value = key["default"]
    if key.get("title") in ("Dusk", "Dawn"):
        return f"`{value:04}`"
    if isinstance(value, dict) and "$ref" not in key:
        return ", ".join(f"{name} {number}" for name, number in value.items())
    return (
        ""
        if value in (None, "", []) or isinstance(value, dict)
        else f"`{str(value).lower() if isinstance(value, bool) else value}`"
    )


def key_table(keys: dict[str, dict], heading: str = "Key") -> str:
    rows = [[f"`{name}`", values(key), default(key), key["description"]] for name, key in keys.items()]
    return table(f"{heading}|Values|Default|Meaning", rows)


def file_keys() -> list[str]:
    files = json_schemas()
    parts = files | {name: part for file in files.values() for name, part in file.get("$defs", {}).items()}
    blocks = [
        "This page lists every key of a [scenario file](scenario-files.md), a [map](maps.md), a "
        "[unit or combat table](data.md) and a [force file](custom-battles.md). Each file may also state its "
        "[`format` and `version`](data.md#file-formats). A path in a file starts from that file's folder. "
        "A zone is a set of hexes, [written in words](scenario-files.md#zones). IDs such as RUL-8 refer to "
        "[the rules](rules.md) and the [rule packs](packs.md), and † marks what we supplied to a pack."
    ]
    for name, heading in SECTIONS.items():
        keys = {
            key: about for key, about in parts[name]["properties"].items() if key not in ("format", "version")
        }
        of_packs = {key: keys.pop(key) for key in PACK_KEYS[name].model_fields} if name in PACK_KEYS else {}
        blocks += [heading, parts[name]["description"], key_table(keys)]
        if of_packs:
            blocks += ["These keys belong to the [rule packs](packs.md), and each needs its rule to be on:"]
            blocks += [key_table(of_packs)]
    return blocks


def options() -> list[str]:
    keys = described_schema(Choices)["properties"]
    own = {name: key for name, key in keys.items() if name not in PackRules.model_fields}
    for name in SPECIAL_RULES:
        own[name]["default"] = "by scenario"
    return [key_table(own, "Option").replace("`by scenario`", "by scenario")]


def offers(side: str) -> str:
    rows = [
        [
            f"`{name}`",
            " and ".join(f"{offer.count} x {kind}" for kind in (offer.type, offer.carrier) if kind),
            offer.price,
        ]
        for name, offer in prices().lists[side].offers.items()
    ]
    return table("`buy`|Units|Points", rows)


def custom_battles() -> list[str]:
    price = prices()
    barred = price.lists["soviet"].barred_salvoes
    sizes = [[f"`{size}`", "{} x {}".format(*SHAPES[size]), *MOST_COUNTERS[size]] for size in SHAPES]
    budgets = [
        [f"`{name.replace('_', ' ')}`", "attacker" if name in ATTACKS else "defender", *budget.values()]
        for name, budget in price.budgets.items()
    ]
    support = [
        ["`rollers`", "Each tank fitted", price.roller],
        *(["`works`", f"`{name}`, each", points] for name, points in price.works.items()),
        ["`artillery`", "The first battery, with an observer vehicle", price.first_battery],
        ["`artillery`", "Each further battery", price.further_battery],
        *(
            [
                "`artillery`",
                f"Each salvo of `{SALVOES.get(name, name)}`" + " (US only)" * (name in barred),
                points,
            ]
            for name, points in price.salvoes.items()
        ),
    ]
    qualities = [
        [f"`{name}`", *(f"{tenths / 10:g}" for _, tenths in quality)]
        for name, quality in price.qualities.items()
    ]
    return [
        "### Sizes of generated battles",
        table("Size|Map|Most counters, attacker|Most counters, defender", sizes),
        "### Budgets",
        table("`mission`|Role|Small|Medium|Large", budgets),
        "### US prices",
        offers("us"),
        "### Soviet prices",
        offers("soviet"),
        "### Support prices",
        table("Key|Item|Points", support),
        "### Quality",
        table("`quality`|Price factor|Share at which it hesitates|Share at which it breaks", qualities),
    ]


def flak_notes(gear) -> str:
    notes = {
        "only with `faads`": gear.flak_upgrade,
        "only against helicopters": gear.flak_helicopters_only,
        "only hills block its view of a helicopter": gear.flak_sight == "seeker",
        "needs no line of sight": gear.flak_sight == "blind",
        f"ammunition: {gear.flak_rounds}": gear.flak_rounds,
    }
    return "; ".join(note for note, applies in notes.items() if applies)


def air_ratings() -> list[str]:
    gear = {name: kind.gear for name, kind in pack_units().types.items()}
    flak = [
        [name, each.flak_rating, each.flak_range or "its gun's", flak_notes(each)]
        for name, each in gear.items()
        if each.flak_rating
    ]
    aircraft = [
        [name, each.sortie_fires, each.area_fire, each.kill_roll]
        for name, each in gear.items()
        if each.sortie_fires
    ]
    return [
        table("Type|Rating|Range|Notes", flak),
        table("Aircraft|Attacks|Strength against troops|Lowest 2d6 that destroys a vehicle", aircraft),
    ]


PAGES = {
    "file-keys.md": file_keys,
    "options.md": options,
    "custom-battles.md": custom_battles,
    "packs/air.md": air_ratings,
}


def page(name: str) -> str:
    written = (DOCS / name).read_text("utf-8").partition(MARK)[0]
    return written + "\n".join([MARK, "\n\n".join(PAGES[name]()), ""])


if __name__ == "__main__":
    for name in PAGES:
        (DOCS / name).write_text(page(name), "utf-8")
