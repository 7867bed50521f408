"""A saved game as an animated GIF."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from PIL import Image

from ty_env import Frame, GameRecord, replay
from ty_env.content.maps.model import Map
from ty_env.render.geometry import HEX_RADIUS, MARGIN, ROW_PITCH
from ty_env.render.layers.header import HEADER
from ty_env.render.layers.traces import TRACED, traces
from ty_env.render.raster import to_image
from ty_env.render.scene import scene
from ty_env.text.battle_info import BattleInfo, battle_info
from ty_env.text.wording import shown_hex

MOST_PIXELS = 200_000_000
"""Of all frames together, since Pillow holds them in memory. A longer game skips frames."""
_MILLISECONDS = {"moves": 90, "fires": 120, "flies": 700, "salvo": 600, "attacked": 700, "turn": 600}
_LAST = 3500
_COLOURS = 127

Still = tuple[Frame, list[dict[str, Any]], int]
"""A frame, the events whose traces it shows, and how long it stays."""


def gif(record: GameRecord, side: str | None, scale: float, rows: str | None = None) -> bytes:
    """`rows` is a range such as "3-18". By default the picture shows the rows that units stand in."""
    setting = battle_info(replay.battle(record, side or "umpire"))
    frames = replay.frames(record, side or "umpire")
    first, last = _parsed(rows, setting.map) if rows else _in_use(frames, setting.map)
    top = HEADER + (first - 1) * ROW_PITCH + (MARGIN + HEX_RADIUS // 2) * (first > 1)
    bottom = HEADER + MARGIN + last * ROW_PITCH + (MARGIN + HEX_RADIUS // 2) * (last == setting.map.height)
    stills = list(_stills(frames))
    # The key below the map holds every colour that a later frame may need.
    sample = _drawn(stills[len(stills) // 2], setting, scale)
    palette = sample.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    stills = _thinned(stills, int(MOST_PIXELS / (sample.width * (HEADER + bottom - top) * scale)))
    images = [
        _cropped(_drawn(still, setting, scale), *(round(y * scale) for y in (HEADER, top, bottom))).quantize(
            palette=palette, dither=Image.Dither.NONE
        )
        for still in stills
    ]
    file, times = io.BytesIO(), [still[2] for still in stills]
    images[0].save(file, "GIF", save_all=True, append_images=images[1:], duration=times, loop=0)
    return file.getvalue()


def _parsed(rows: str, map: Map) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,4})\s*-\s*(\d{1,4})\s*", rows)
    if not match or not 1 <= int(match[1]) <= int(match[2]) <= map.height:
        raise ValueError(f"--rows {rows}: give the first and the last, from 1 to {map.height}, as in 1-9")
    return int(match[1]), int(match[2])


def _in_use(frames: Sequence[Frame], map: Map) -> tuple[int, int]:
    labels = {shown_hex(unit) for frame in frames for unit in frame.position["units"]}
    rows = [map.hex(label) // map.width + 1 for label in labels if label] or [1, map.height]
    return max(1, min(rows) - 1), min(map.height, max(rows) + 1)


def _stills(frames: Sequence[Frame]) -> Iterator[Still]:
    """Trails build up through a phase, shots until they are rolled, and flashes last one frame."""
    trails: list[dict[str, Any]] = []
    for frame in frames[:-1]:
        kinds = {event["event"] for event in frame.events}
        news = [event for event in frame.events if event["event"] in TRACED]
        if time := max((_MILLISECONDS.get(kind, 0) for kind in kinds), default=0):
            yield frame, trails + news, time
        lasting = [event for event in news if event["event"] in ("moves", "fires")]
        ended = (
            {"moves", "fires"} if kinds & {"phase", "turn"} else {"fires"} if "attacked" in kinds else set()
        )
        trails = [event for event in trails + lasting if event["event"] not in ended]
    yield frames[-1], trails + [event for event in frames[-1].events if event["event"] in TRACED], _LAST


def _thinned(stills: list[Still], most: int) -> list[Still]:
    """The longest of each run stays, which keeps the shots and the ending."""
    run = math.ceil(len(stills) / max(1, most))
    return [max(stills[at : at + run], key=lambda still: still[2]) for at in range(0, len(stills), run)]


def _drawn(still: Still, setting: BattleInfo, scale: float) -> Image.Image:
    frame, events, _ = still
    position: dict[str, Any] = frame.position | {"to_act": None, "pending": {}}
    return to_image(scene(position, setting, *traces(events, setting.map)), scale)


def _cropped(image: Image.Image, header: int, top: int, bottom: int) -> Image.Image:
    cropped = image.crop((0, 0, image.width, header + bottom - top))
    cropped.paste(image.crop((0, top, image.width, bottom)), (0, header))
    return cropped
