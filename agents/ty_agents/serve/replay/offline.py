"""A replay as one HTML file, which needs no server."""

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Sequence

from ty_agents.serve import pages
from ty_agents.serve.replay.review import Review

_IMPORT = re.compile(r'from "\./([\w-]+\.js)"')


def single_page(review: Review, viewers: Sequence[str]) -> str:
    """It holds only these viewers' frames, and the bot's opinions only of their decisions."""
    frames = {viewer: review.browser_frames(viewer) for viewer in viewers}
    if "umpire" in viewers:
        heading, found = review.heading(), review.opinions(0)
    else:
        [(side, own)] = frames.items()
        # Gaps in the count of actions would show how often the enemy was asked.
        frames[side] = [frame | {"step": place} for place, frame in enumerate(own)]
        heading = review.heading(side) | {"steps": len(own)}
        found = {place: review.opinion(side, place) for place in range(len(own))}
    heading |= {"home": None, "viewers": viewers}
    opinions = {step: opinion for step, opinion in found.items() if opinion}
    data = json.dumps({"heading": heading, "frames": frames, "opinions": opinions}, separators=(",", ":"))
    style = "\n".join(pages.source(f"{name}.css") for name in ("base", "table", "map"))
    imports, start = json.dumps({"imports": _modules("replay.js", {})}), 'import "replay.js";'
    policy = (
        f"default-src 'none'; script-src data: {_hash(imports)} {_hash(start)}; style-src {_hash(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        f'<link rel="icon" href="{_data_url("image/svg+xml", pages.source("icon.svg"))}">',
        f"<style>{style}</style>",
        f'<script type="text/plain" id="record">{_base64(gzip.compress(data.encode(), mtime=0))}</script>',
        f'<script type="importmap">{imports}</script>',
        f'<script type="module">{start}</script>',
    ]
    return pages.map_page("\n".join(head))


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """A module and all that it imports. One in a data URL has no folder, so they go by bare names."""
    if name not in found:
        code = pages.source(name)
        found[name] = _data_url("text/javascript", _IMPORT.sub(r'from "\1"', code))
        for other in _IMPORT.findall(code):
            _modules(other, found)
    return found


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _data_url(kind: str, text: str) -> str:
    return f"data:{kind};base64,{_base64(text.encode())}"


def _hash(text: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(text.encode()).digest())}'"
