"""The options that change a scenario's data: `variants` and `time_warp`."""

from collections.abc import Mapping
from typing import Any

from ty_env.content.field_types import SIDES
from ty_env.content.force_eagle.time_warp import apply_time_warp
from ty_env.content.force_eagle.variants import apply_variants, is_draw, known_variants
from ty_env.content.options.choices import chosen as chosen_options
from ty_env.content.scenario.scenario_file import ScenarioFile
from ty_env.content.sources import plain
from ty_env.files import Origin


def apply_amendments(data: Any, chosen: Mapping[str, Any], origin: Origin) -> Any:
    for option, amend in (("variants", apply_variants), ("time_warp", apply_time_warp)):
        if chosen.get(option):
            data = amend(_tidied(data, origin), chosen[option])
    return data


def known_choices(data: Any, chosen: Mapping[str, Any], origin: Origin) -> list[dict[str, Any]]:
    """If variants are drawn, the options as the US, the Soviets and an onlooker know them. Else empty."""
    if not is_draw(chosen.get("variants") or ""):
        return []
    tidy, others = _tidied(data, origin), {key: value for key, value in chosen.items() if key != "variants"}
    known = (",".join(known_variants(tidy, chosen["variants"], side)) for side in (*SIDES, None))
    return [chosen_options(others | ({"variants": names} if names else {})) for names in known]


def _tidied(data: Any, origin: Origin) -> dict[str, Any]:
    """Checked, and with every key in its proper spelling."""
    scenario = ScenarioFile.read(data, origin)
    return plain(scenario, {"map"}) | ScenarioFile.FORMAT.heading() | {"map": scenario.map}
