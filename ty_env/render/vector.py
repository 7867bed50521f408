"""Pictures as SVG."""

from collections.abc import Iterable
from html import escape
from itertools import pairwise
from weakref import WeakKeyDictionary

from ty_env.render.shapes import BASELINE, HALO, Dots, Figure, Fill, Lines, Path, Picture, Shape, Sprite, Text
from ty_env.text.wording import printable

_drawn: WeakKeyDictionary[Figure, str] = WeakKeyDictionary()


def to_svg(picture: Picture) -> str:
    """One self-contained element with no ids, styles or scripts, so that several can share a page."""
    width, height = picture.width, picture.height
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" '
            'fill="none" stroke-linecap="round" stroke-linejoin="round">',
            f"<title>{_text(picture.title)}</title>",
            f'<rect width="{width}" height="{height}" {_paint("fill", picture.colour)}/>',
            *map(_sprite, [*picture.backdrop, *picture.pieces]),
            "</svg>\n",
        ]
    )


def fragment(figure: Figure) -> str:
    """Its elements, for a parent that has the root's attributes."""
    if figure not in _drawn:
        _drawn[figure] = "".join(map(_shape, figure.shapes))
    return _drawn[figure]


def _sprite(sprite: Sprite) -> str:
    scale = f" scale({sprite.scale:g})" if sprite.scale != 1 else ""
    tip = f"<title>{_text(sprite.tip)}</title>" if sprite.tip else ""
    return f'<g transform="translate({_pair(sprite.x, sprite.y)}){scale}">{tip}{fragment(sprite.figure)}</g>'


def _shape(shape: Shape) -> str:
    match shape:
        case Fill(rings, colour):
            return _path(_trace(rings, "z"), _paint("fill", colour))
        case Lines(paths, colour, width):
            return _path(_trace(paths, ""), f'{_paint("stroke", colour)} stroke-width="{width:g}"')
        case Dots(centres, colour, radius):
            dots = "".join(f"M{_pair(*centre)}h.01" for centre in centres)
            return _path(dots, f'{_paint("stroke", colour)} stroke-width="{2 * radius:g}"')
        case Text():
            return _words(shape)


def _words(words: Text) -> str:
    style = f'{_paint("fill", words.colour)} font-size="{words.size:g}" text-anchor="{words.anchor}"'
    if words.bold:
        style += ' font-weight="bold"'
    if words.halo:
        style += (
            f' {_paint("stroke", words.halo)} stroke-width="{2 * HALO * words.size:.1f}" paint-order="stroke"'
        )
    lines = (
        f'<text x="{_number(x)}" y="{_number(y + BASELINE * words.size)}">{_text(text)}</text>'
        for (x, y), text in words.texts
    )
    return f"<g {style}>{''.join(lines)}</g>"


def _path(trace: str, style: str) -> str:
    return f'<path {style} d="{trace}"/>' if trace else ""


def _trace(paths: Iterable[Path], end: str) -> str:
    """Each point as a step from the last, which is shorter to write."""
    parts = []
    for path in paths:
        points = [(round(x, 1), round(y, 1)) for x, y in path]
        steps = " ".join(_pair(bx - ax, by - ay) for (ax, ay), (bx, by) in pairwise(points))
        parts.append(f"M{_pair(*points[0])}l{steps}{end}")
    return "".join(parts).replace(" -", "-").replace(",-", "-")


def _paint(part: str, colour: str) -> str:
    opacity = f' {part}-opacity="{int(colour[7:], 16) / 255:.2f}"' if colour[7:] else ""
    return f'{part}="{colour[:7]}"{opacity}'


def _pair(x: float, y: float) -> str:
    return f"{_number(x)},{_number(y)}"


def _number(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"


def _text(text: str) -> str:
    return escape(printable(text))
