"""Silhouettes for the counters, about 24 wide and 12 high, with the front to the right."""

from ty_env.render.shapes import Dots, Fill, Lines, Path, Shape, circle, closed, moved, rectangle

_TRACKS = ((-10, 2.4), (10, 2.4), (7.5, 6), (-7.5, 6))
_HULL = ((-10.5, -1), (7, -1), (11, 1.6), (-10.5, 1.6))
_BOX = ((-9.5, -3.4), (5, -3.4), (10, 1.6), (-9.5, 1.6))
_FRAME = rectangle(-8.5, -5, 8.5, 5)
_HALF_FRAME = rectangle(-4.5, -5, 4.5, 5)
_MOUNT = ((-3, -2), (-3, -5), (5, -5))
_TYRE = circle((0, 4), 2.4, 10)
_TYRES: list[Path] = [circle((x, 4), 2.4, 10) for x in (-6.5, 6.5)]

_SILHOUETTES: dict[str, tuple[list[Path], list[Path]]] = {
    "tank": (
        [_TRACKS, _HULL, ((-7, -4.8), (1, -5.2), (4, -3), (3, -1.6), (-6, -1.6))],
        [((2, -3.5), (12.5, -3.9))],
    ),
    "turret": ([_TRACKS, _HULL, ((-3, -4), (1.5, -4), (3, -1.4), (-4, -1.4))], [((1, -3), (7.5, -4))]),
    "carrier": ([_TRACKS, _BOX], [((-1, -3.4), (-1, -5.2), (3, -5.2))]),
    "launcher": ([_TRACKS, _HULL, rectangle(-6, -6.4, 4, -3.4)], [((-2, -4), (-2, -1))]),
    "observer": ([_TRACKS, _BOX], [((-7, -3), (-8, -7)), ((-3, -3), (-2, -7))]),
    "flak": ([_TRACKS, _HULL, rectangle(-7, -4.4, 2, -1.4)], [((0, -3.6), (7, -7)), ((2, -2), (9, -5.2))]),
    "bridgelayer": ([_TRACKS, _HULL, ((-8, -5.6), (8, -5.6), (12, -2.4), (-12, -2.4))], []),
    "helicopter": (
        [((-12, -3), (-10, -0.6), (-2, -2), (5, -2), (10, 2), (8, 3.6), (-1, 3.6), (-4, 1.4), (-11.5, 1))],
        [((-8, -4.8), (12, -4.8)), ((2, -4.8), (2, -2)), ((-1, 5.6), (7, 5.6))],
    ),
    "aircraft": (
        [
            ((-1, -7), (1.5, -7), (4, 0), (1.5, 7), (-1, 7)),
            ((-10, -3.5), (-8, -3.5), (-6, 0), (-8, 3.5), (-10, 3.5)),
        ],
        [((-9, 0), (10, 0)), ((-5, -0.7), (8, -0.7)), ((-5, 0.7), (8, 0.7))],
    ),
    "infantry": ([], [*closed([_FRAME]), _FRAME[::2], _FRAME[1::2]]),
    "team": ([], [*closed([_FRAME]), ((-8.5, 5), (0, -5), (8.5, 5))]),
    "officer": ([((-4, -5.5), (7, -2.5), (-4, 0.5))], [((-4, -5.5), (-4, 5.5))]),
    "mortar_carrier": ([_TRACKS, _BOX], [((-4, -3), (1, -8)), ((-3.2, -3), (1.8, -8))]),
    "assault_gun": (
        [_TRACKS, ((-10, -1.6), (-4, -3.4), (5, -3.4), (10, 1.6), (-10, 1.6))],
        [((5, -2), (13, -2))],
    ),
    "radar": ([((-5, -6), (-3, -1), (1, 2), (6, 3))], [((0, -1), (4, -5)), ((-5, 6), (-1, 1), (3, 6))]),
    "truck": ([rectangle(-11, -5, 3, 2.6), ((4, -3), (8, -3), (11, 0), (11, 2.6), (4, 2.6)), *_TYRES], []),
    "armed_car": ([((-10, -2), (3, -2), (5, 0), (10, 0), (10, 2.6), (-10, 2.6)), *_TYRES], [_MOUNT]),
    "motorcycle": (_TYRES, [((-6.5, 4), (-3, -1), (4, -1)), ((6.5, 4), (3, -5), (0.5, -5))]),
    "towed": ([_TYRE], [((-10, 6), (0, 3)), ((-3, 2), (10, -5)), ((-3, 1), (5, -3.4))]),
    "engineers": ([], [*closed([_FRAME]), ((-5, 2.5), (-5, -2), (5, -2), (5, 2.5)), ((0, -2), (0, 2))]),
    "half_squad": ([], [*closed([_HALF_FRAME]), _HALF_FRAME[::2], _HALF_FRAME[1::2]]),
    "mortar": ([_TYRE], [((0, 3), (0, -6)), ((-3.5, -2.5), (0, -6), (3.5, -2.5))]),
    "air_defence": ([], [*closed([_FRAME]), ((-8.5, 5), (-5, 0.5), (0, -1), (5, 0.5), (8.5, 5))]),
    "machine_gun": ([], [((-9, -2.6), (10, -2.6)), ((-8, -1.6), (2, -1.6)), ((-6, 5), (-1, -2), (4, 5))]),
    "spotter": ([moved(_TYRE, (0, -2))], [((-7, 5), (0, -6), (7, 5), (-7, 5))]),
    "dummy": ([], [((-6, -5), (6, 5)), ((-6, 5), (6, -5))]),
}
"""Solid parts and lines."""
_WHEELS = [(x, 4.2) for x in (-6.4, -3.2, 0, 3.2, 6.4)]


def symbol(name: str, y: float, scale: float, ink: str, face: str) -> list[Shape]:
    solids, lines = ([moved(path, (0, y), 0, scale) for path in paths] for paths in _SILHOUETTES[name])
    wheels = moved(_WHEELS, (0, y), 0, scale) if _TRACKS in _SILHOUETTES[name][0] else []
    return [*(Fill([solid], ink) for solid in solids), Lines(lines, ink, 1.3), Dots(wheels, face, scale)]
