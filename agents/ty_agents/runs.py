"""Finding and reading finished runs. Nothing here needs torch."""

import os
import re
from pathlib import Path
from typing import Any

from ty_env.files import Format, read_json
from ty_env.terms import SIDES

RECORD, REPORT = "run.json", "report.json"
REPORT_FORMAT = Format("ty-env training report")
_SEED_FOLDER = re.compile(r"seed-([0-9]+)")
_MOST_BYTES = 256 << 20


def seed_folder(folder: Path, seed: int) -> Path:
    return folder / f"seed-{seed}"


def seed_folders(folder: Path) -> dict[int, Path]:
    """The runs that `train --seeds` made in this folder, in the order of their seeds."""
    found = ((_SEED_FOLDER.fullmatch(path.name), path) for path in folder.glob("seed-*") if path.is_dir())
    return dict(sorted((int(match[1]), path) for match, path in found if match))


def is_pair(folder: Path) -> bool:
    """Whether this is the folder of a run with two learners."""
    return all(os.path.isfile(folder / part / RECORD) for part in ("", *SIDES))  # noqa: PTH113


def finished_report(folder: Path) -> dict[str, Any]:
    """The run's report, or an empty one for an agent that was not trained from a recipe.

    Raises:
        ValueError: The run has not finished, or its report is damaged.
    """
    if (folder / REPORT).is_file():
        return REPORT_FORMAT.read(read_json(folder / REPORT, _MOST_BYTES), folder / REPORT, named=True)
    record = read_json(folder / RECORD) if (folder / RECORD).is_file() else None
    if isinstance(record, dict) and "recipe" in record:
        raise ValueError(
            f"{folder}: its run has not finished; finish it with `team-yankee train --resume`, "
            "or name the .onnx file that you want"
        )
    return {}
