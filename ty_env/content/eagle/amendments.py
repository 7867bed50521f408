"""The options that change a scenario's data: `variants` and `time_warp`."""

from collections.abc import Mapping
from typing import Any

from ty_env.content.reading import Origin


def amended(data: Any, chosen: Mapping[str, Any], origin: Origin) -> Any:
    return data
