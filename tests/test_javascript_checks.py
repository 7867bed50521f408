"""tsc checks only the files that ask for it, so each file that Biome checks must ask."""

import json
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_javascript_file_that_is_not_exempt_asks_to_be_type_checked():
    patterns = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    exempt = {ROOT / pattern[1:] for pattern in patterns if pattern.startswith("!")}
    folders = json.loads((ROOT / "tsconfig.json").read_text())["include"]
    found = {path for folder in folders for path in (ROOT / folder).rglob("*.js")}
    checked = {path for path in found - exempt if "node_modules" not in path.parts}
    assert exempt <= found
    assert [path for path in checked if not path.read_text().startswith("// @ts-check\n")] == []
