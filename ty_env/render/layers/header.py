"""The band above the map: title, clock, goal and both sides' morale."""

from functools import lru_cache

from ty_env.notation.words import capital
from ty_env.render.geometry import MARGIN
from ty_env.render.layers.counters import Look, counter
from ty_env.render.palette import GOLD, LIGHT, MUTED, SIDE_STYLES
from ty_env.render.shapes import Figure, Fill, Lines, Shape, Sprite, Text, rectangle, shortened
from ty_env.terms import SIDES
from ty_env.text.battle_info import BattleInfo
from ty_env.text.wording import SIDE_NAMES, Position, clock, game_status, morale, viewer

HEADER = 100
"""Its height."""

_LEFT = MARGIN + 4
_PANEL = 330
_TRACK = 150


def header(position: Position | None, info: BattleInfo, width: int) -> list[Sprite]:
    room = width - 2 * _LEFT - (_PANEL if position else 0)
    status, note = clock(position, info), info.goal
    if position and position.get("result"):
        outcome, _, reason = game_status(position).partition(": ")
        status, note = f"{status}  |  {outcome}", capital(reason)
    elif position and (next_step := game_status(position)):
        status += f"  |  {next_step}"
    sprites = [
        Sprite(_line(info.title, LIGHT, 26, room), _LEFT, 30),
        Sprite(_line(status, GOLD, 16, room), _LEFT, 61),
        Sprite(_line(note, MUTED, 14, width - 2 * _LEFT - (130 if position else 0)), _LEFT, 87),
    ]
    if position:
        sprites.append(Sprite(_line(viewer(position), MUTED, 14, 120, right=True), width - _LEFT, 87))
        for row, side in enumerate(SIDES):
            sprites += _side_panel(side, position, width - _LEFT - _PANEL + 24, 26 + 32 * row)
    return sprites


def _side_panel(side: str, position: Position, x: float, y: float) -> list[Sprite]:
    state = position.get("sides", {}).get(side, {})
    notes = [word for word in ("broken", "hesitated") if state.get(word)][:1]
    notes += [f"{state['victory_points']} points"] if state.get("victory_points") else []
    notes += [f"{state['air_bank']} air points"] if state.get("air_bank") else []
    notes += [f"{state['exits']} exited"] if state.get("exits") else []
    notes += ["initiative"] if position.get("initiative") == side else []
    points = (state.get(key) or 0 for key in ("losses", "hesitation", "breaking"))
    return [
        Sprite(counter(Look(side, "tank", small=True, id=SIDE_NAMES[side][:3].upper())), x, y, 0.72),
        Sprite(_track(side, *points), x + 22, y, tip=morale(state)),
        Sprite(_line(", ".join(notes), LIGHT, 12, _PANEL - _TRACK - 54), x + _TRACK + 32, y + 6),
    ]


@lru_cache(maxsize=128)
def _line(text: str, colour: str, size: float, room: float, right: bool = False) -> Figure:
    words = Text(
        [((0, 0), shortened(text, size, room))], colour, size, "end" if right else "start", size > 14
    )
    return Figure([words], (-room if right else -2, -size, 2 if right else room, size))


@lru_cache(maxsize=64)
def _track(side: str, losses: int, hesitation: int, breaking: int) -> Figure:
    """Losses fill it towards the break point, past a notch at the hesitation point."""
    box = (-2, -16, _TRACK + 40, 16)
    if not breaking:
        return Figure([Text([((0, 6), f"morale lost: {losses}")], MUTED, 12, "start")], box)
    notch = _TRACK * min(1, hesitation / breaking)
    shapes: list[Shape] = [
        Text([((0, -7), f"morale lost: {losses} of {breaking}")], MUTED, 12, "start"),
        Fill([rectangle(0, 2, _TRACK, 11)], "#46525a"),
        Fill(
            [rectangle(0, 2, _TRACK * min(1, losses / breaking), 11)] if losses else [],
            SIDE_STYLES[side].face,
        ),
        Lines([((notch, 1), (notch, 12))], GOLD, 2),
    ]
    return Figure(shapes, box)
