"""The options that any battle takes."""

import os
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, create_model

from ty_env.content.options.pack_fields import keys_of
from ty_env.engine.records import packs
from ty_env.files import Keyword, Schema, validated

SPECIAL_RULES = ("command_control", "copperhead", "bannon", "long_range_small_arms", "limited_ammo")
FILE_OPTIONS = ("unit_table", "combat_table", "map_1", "map_2", "map_3", "map_4")

Switch = Annotated[bool, Keyword]
FileName = Annotated[
    str,
    BeforeValidator(lambda value: os.fspath(value) if isinstance(value, os.PathLike) else value),
    Field(min_length=1, max_length=4096),
]
Names = Annotated[
    str,
    BeforeValidator(lambda value: ",".join(map(str, value)) if isinstance(value, list | tuple) else value),
    Field(max_length=400),
]
"""One name, or several with commas between."""

PackRules = create_model("PackRules", __base__=Schema, **keys_of(packs.Options))


class Rules(PackRules):  # type: ignore[misc, valid-type]
    """Options that change the rules."""

    fog: Annotated[Literal["table", "double_blind", "none"], Keyword] = "table"
    """What a side knows of the enemy. `table`: every counter's hex, but not the type of an anonymous counter
    (RUL-30). `double_blind`: only the units that it has spotted, and where others were last seen. `none`:
    everything."""
    command_control: Switch = True
    """Special rule: a unit more than 5 hexes from every leader may fail to move (CMD-1, CMD-2)."""
    copperhead: Switch = True
    """Special rule: the US may fire its guided shells (COP-1 to COP-3)."""
    bannon: Switch = True
    """Special rule: the US commander may survive the loss of his tank, and take over another (BAN-1,
    BAN-2)."""
    long_range_small_arms: Switch = True
    """Special rule: infantry has twice its range against troops (ARMS-1)."""
    limited_ammo: Switch = True
    """Special rule: US infantry, M3s and BMPs have only two missiles each (AMMO-1)."""
    half_range_is_close: Switch = True
    """A gun's strength is doubled at exactly half its range (RUL-11). With `false`, the target must be
    nearer."""
    weak_shots: Switch = False
    """A shot below 1-4 is rolled at 1-4, instead of being illegal (RUL-13)."""
    reaction: Annotated[Literal["firers", "movers_only", "any"], Keyword] = "firers"
    """Which units reaction fire may hit. `firers`: moving units, and those that fired just before the Move
    phase (RUL-20). `movers_only`: only moving units. `any`: every spotted unit."""
    t72_restricted: Switch = False
    """A T-72 cannot both move and fire, as on the fan's sheet of unit values."""


class Choices(Rules):
    """A user's `options`: the rules, changes to the scenario, and files to lay over the shipped data."""

    variants: Names | None = None
    """The variants of a Force Eagle's War scenario to play."""
    time_warp: Names | None = None
    """A force from Force Eagle's War that joins the battle."""
    unit_table: FileName | None = None
    """The path of a unit table, in YAML or CSV, to lay over the shipped one."""
    combat_table: FileName | None = None
    """The path of a combat table, in YAML or CSV, to lay over the shipped one."""
    map_1: FileName | None = None
    """The path of a map file to use in place of sheet 1. It must name the places that the scenario uses."""
    map_2: FileName | None = None
    """The same for sheet 2."""
    map_3: FileName | None = None
    """The same for sheet 3."""
    map_4: FileName | None = None
    """The same for sheet 4."""


def chosen(options: Mapping[str, Any] | None) -> dict[str, Any]:
    """The options as given, under their proper names and as plain JSON values."""
    if options is None:
        return {}
    given = dict(options) if isinstance(options, Mapping) else options
    return dict(validated(Choices, given, "options").model_dump(exclude_unset=True))


def _checked(options: Any) -> Any:
    if isinstance(options, dict):
        Choices.model_validate(options)
    return options


GivenOptions = Annotated[dict[str, Any], BeforeValidator(_checked)]
"""For the `options` key of a file: they are checked, and kept as given."""


def names_files(options: Mapping[str, Any] | None) -> bool:
    """Whether loading a battle with these options opens a file that they name."""
    return any(name in FILE_OPTIONS for name in chosen(options))


def is_packed(rules: Rules) -> bool:
    """Whether some option of a pack is on."""
    return bool(rules.model_dump(include=set(PackRules.model_fields), exclude_defaults=True))


def stored(rules: Rules) -> dict[str, Any]:
    """For a document, which does not list the packs' options that are off."""
    changed = rules.model_dump(exclude_defaults=True)
    return {key: value for key, value in rules if key in changed or key not in PackRules.model_fields}
