"""Reading positions and records from JSON files, however they were saved."""

import json
import os
from pathlib import Path
from typing import Any

from ty_env.content.reading import MAX_BYTES, MAX_DEPTH, ContentError, mistake, read_text, shown


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {shown(key)} is given twice; keep one")
        found[key] = value
    return found


def read_json(path: str | os.PathLike[str], most_bytes: int = MAX_BYTES) -> Any:
    text = read_text(path, most_bytes)
    try:
        data = json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        mend = "check its quotes, commas and brackets, and that it was not cut short"
        raise ContentError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}); {mend}") from None
    except RecursionError:
        raise mistake(Path(path), (), f"nested deeper than the limit of {MAX_DEPTH}") from None
    except ValueError as error:
        raise mistake(Path(path), (), str(error)) from None
    return data
