"""The scenarios `force_eagle.<name>`, each put together from the parts that it `uses`."""

from functools import cache, reduce
from typing import Any

from ty_env.content.field_types import SIDES, overlaid
from ty_env.content.force_eagle.formations import FOLDER, data_file, formations, with_leaders
from ty_env.content.maps.model import Map
from ty_env.content.maps.sheets import load_map

PREFIX = "force_eagle."
_SERIES = {"t": "teaching", "h": "historical", "c": "company", "n": "nato"}


def eagle_ids() -> list[str]:
    return [PREFIX + name for series in _SERIES.values() for name in data_file(series)]


def is_eagle_id(id: str) -> bool:
    return id.startswith(PREFIX) and id in eagle_ids()


@cache
def _sheet(name: str) -> Map:
    return load_map(FOLDER / f"{name}.yaml")


def composed(entry: dict[str, Any]) -> dict[str, Any]:
    """An entry laid over the parts that it uses, in their order. A part may use others."""
    parts = [composed(data_file("parts")[name]) for name in entry.get("uses", ())]
    own = {key: value for key, value in entry.items() if key != "uses"}
    return dict(reduce(overlaid, [*parts, own]))


def written(name: str) -> dict[str, Any]:
    """With its parts, but as yet without its map, formations and leaders."""
    return composed(data_file(_SERIES[name[0]])[name])


def completed(data: dict[str, Any]) -> dict[str, Any]:
    return data | {
        "map": [[_sheet(name)] for name in data["map"]],
        "formations": formations(),
        **{side: with_leaders(side, data[side]) for side in SIDES},
    }


def eagle_scenario(id: str) -> dict[str, Any]:
    """What a scenario file would hold, with no other file to open."""
    return completed(written(id.removeprefix(PREFIX)))
