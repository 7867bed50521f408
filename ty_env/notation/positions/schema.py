"""The shape of a position, built from the table of facts."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field, create_model

from ty_env.engine.records.codes import MAX_BATTERIES, MAX_HEXES, MAX_TURNS, MAX_UNITS
from ty_env.engine.records.game import MAX_PATH
from ty_env.files import Schema
from ty_env.notation import packs, words
from ty_env.notation.positions import facts
from ty_env.notation.positions.facts import Fact, Form, number, one_of
from ty_env.notation.positions.writing import FORMAT
from ty_env.terms import SIDES

MARKERS = (*facts.OPEN_MARKS, "barrage", "hidden_minefield", *packs.TOKENS.values())


def model(name: str, table: Iterable[Fact], required: Iterable[str] = ()) -> type[Schema]:
    table = list(table)
    assert len({fact.key for fact in table}) == len(table), f"a key of {name} is given twice"
    fields: dict[str, Any] = {
        fact.key: (fact.form.annotation, Field(description=fact.meaning))
        if fact.key in required
        else (fact.form.annotation | None, Field(None, description=fact.meaning))
        for fact in table
    }
    return create_model(name, __base__=Schema, **fields)


def key(name: str, annotation: Any, meaning: str) -> Fact:
    """A key that no single field of a record holds."""
    return Fact(name, Form(annotation), meaning)


def several(annotation: Any, most: int) -> Any:
    return Annotated[list[annotation], Field(max_length=most)]


def _counts(name: str, kinds: Iterable[str], most: int) -> type[Schema]:
    return model(name, [Fact(kind, number(most), "How many are left.") for kind in kinds])


UnitEntry = model(
    "Unit",
    (
        key("side", facts.SideName, "Its owner."),
        key("row", facts.Row, "Its row in action ids and features. By default that of the scenario's list."),
        key("id", facts.Id, "As printed. With only a type, the first such unit of the list that is free."),
        key("type", facts.TypeName, "With neither type nor ID, it is an anonymous enemy counter."),
        key("category", one_of(facts.CATEGORIES), "Derived from the type."),
        *(facts.STATUS, facts.PLACE, facts.FACING, facts.HANDLE),
        *(*facts.UNIT_STATE, *facts.UNIT_LINKS, *facts.UNIT_DETAILS, *packs.SHOWN, *packs.KEPT),
    ),
    ["side"],
)
MarkerEntry = model(
    "Marker",
    (
        key("type", one_of(MARKERS), "What it is."),
        Fact("hex", facts.HEX, "Where it is."),
        *facts.TOKEN,
        Fact("salvo", facts.SHELLS, "Of a barrage. By default he."),
        Fact("fresh", facts.FLAG, "A work that the enemy will see only when this set-up is complete."),
    ),
    ["type", "hex"],
)
SideEntry = model(
    "Side",
    (
        *(*facts.SIDE_TALLIES, *facts.SIDE_STATE, *facts.TERMS, *facts.SUPPLIES),
        *(*packs.SIDE_SHOWN, *packs.SIDE_KEPT),
        key("stock", _counts("Stock", facts.SALVOES, facts.MOST), "Salvoes left. By default all."),
        key("works", _counts("Works", facts.WORKS, 127), "Still to place."),
        key("plots", several(model("Plot", facts.PLOT, ["hex"]), MAX_BATTERIES), "Yet to land."),
    ),
)
_SHOT = model("Shot", facts.SHOT, [fact.key for fact in facts.SHOT])
_PENDING = (
    *(*facts.PENDING, *packs.ASKING, *packs.PENDING),
    key(
        "path",
        several(facts.DIRECTION.annotation, MAX_PATH),
        "The steps that the active unit has yet to take.",
    ),
    key("shots", several(_SHOT, 2 * MAX_UNITS), "Declared in this attack phase, and not yet rolled."),
)
ResultEntry = model(
    "Result",
    (
        Fact("winner", facts.SIDE, "Null for a draw."),
        key("ending", one_of(words.ENDINGS[1:]), "How it ended."),
        key("reason", Annotated[str, Field(max_length=500)], "Derived: the same in words."),
        Fact("turn", number(MAX_TURNS), "Derived."),
        key("points", Annotated[dict[str, int], Field(max_length=2)], "Derived: by side, if points decided."),
        key("grades", Annotated[dict[str, str], Field(max_length=2)], "Derived: what they amount to."),
    ),
    ["ending"],
)
STATE = (
    *facts.CLOCK,
    key(
        "decision",
        one_of(facts.DECISIONS),
        "What the side to act faces. By default the phase's first choice.",
    ),
    key("result", ResultEntry, "Only in a game that is over."),
    key("units", several(UnitEntry, 2 * MAX_UNITS), "A unit left out is not in the battle, or is not known."),
    key("markers", several(MarkerEntry, 8 * MAX_HEXES), "Wrecks, works, mines, smoke and barrages."),
    key(
        "sides", model("Sides", [key(side, SideEntry, "Morale and supplies.") for side in SIDES]), "By side."
    ),
    key("pending", model("Pending", _PENDING), "What is half done."),
    key("conditions", model("Conditions", packs.SHARED), "What optional rules keep of the whole game."),
)
PositionFile = model(
    "Position",
    (
        key("format", one_of([FORMAT.name]), "What this is."),
        Fact("version", number(FORMAT.version, 1), "Of the format."),
        key("scenario", Annotated[str, Field(max_length=5000)], "A shipped or generated id. Never opened."),
        key("packs", several(str, 16), "Rule packs."),
        key("options", dict[str, Any], "As for `Game`, but naming no file."),
        key("battle", dict[str, Any], "The whole battle, where the scenario is not a shipped one."),
        Fact("side", facts.SIDE, "Whose view this is. Null for the umpire, who knows everything."),
        *STATE,
    ),
)


def position_schema() -> dict[str, Any]:
    """Describe a position, as `View.to_dict` writes it and `View.from_dict` reads it.

    A position that fits the schema may still be refused, since loading also checks it against the rules.

    Returns:
        A JSON Schema (draft 2020-12) with a description of every key.
    """
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **PositionFile.model_json_schema()}
