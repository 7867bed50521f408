"""Pictures as pixels, with Pillow and no display."""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from weakref import WeakKeyDictionary

from PIL import Image, ImageColor, ImageDraw, ImageFont

from ty_env.render.shapes import BASELINE, HALO, Dots, Figure, Fill, Lines, Path, Picture, Point, Sprite, Text
from ty_env.text.wording import printable

_FINE = 3
"""Pillow draws hard edges, so shapes are drawn this many times as large and then reduced."""
_KEPT_PIXELS = 40_000
_BOLD = 0.025
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
_LOOKALIKES = str.maketrans(
    {"ß": "ss", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L"}
    | dict.fromkeys("\N{EN DASH}\N{EM DASH}", "-")
    | dict.fromkeys("\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}", "'")
)

_drawn: WeakKeyDictionary[Figure, dict[float, Image.Image]] = WeakKeyDictionary()


def to_image(picture: Picture, scale: float) -> Image.Image:
    """Both sides are even, as video encoders need."""
    width, height = (2 * math.ceil(side * scale / 2) for side in (picture.width, picture.height))
    image = _backdrop(picture.backdrop, (width, height), picture.colour, scale).copy()
    _paste(image, picture.pieces, scale)
    return image


@lru_cache(maxsize=4)
def _backdrop(sprites: tuple[Sprite, ...], size: tuple[int, int], colour: str, scale: float) -> Image.Image:
    image = Image.new("RGB", size, colour)
    _paste(image, sprites, scale)
    return image


def _paste(image: Image.Image, sprites: Iterable[Sprite], scale: float) -> None:
    for sprite in sprites:
        zoom = scale * sprite.scale
        bitmap = _bitmap(sprite.figure, zoom)
        left, top = (math.floor(side * zoom) for side in sprite.figure.box[:2])
        image.paste(bitmap, (round(sprite.x * scale) + left, round(sprite.y * scale) + top), bitmap)


def _bitmap(figure: Figure, zoom: float) -> Image.Image:
    """A counter is kept at several sizes, and anything as large as a map at the last alone."""
    sizes = _drawn.setdefault(figure, {})
    if zoom not in sizes:
        if sum(image.width * image.height for image in sizes.values()) > _KEPT_PIXELS:
            sizes.clear()
        sizes[zoom] = _Canvas(figure, zoom).paint()
    return sizes[zoom]


class _Canvas:
    """One figure, on a clear ground."""

    def __init__(self, figure: Figure, zoom: float) -> None:
        self.figure, self.zoom = figure, zoom
        self.left, self.top = (math.floor(side * zoom) for side in figure.box[:2])
        right, bottom = (math.ceil(side * zoom) for side in figure.box[2:])
        self.image = Image.new("RGBA", (right - self.left, bottom - self.top))

    def paint(self) -> Image.Image:
        for shape in self.figure.shapes:
            if isinstance(shape, Text):
                self.write(shape)
            else:
                self.draw(shape)
        return self.image

    def draw(self, shape: Fill | Lines | Dots) -> None:
        mask = Image.new("L", (self.image.width * _FINE, self.image.height * _FINE))
        pen, fine = ImageDraw.Draw(mask), self.zoom * _FINE
        match shape:
            case Fill(rings):
                for ring in sorted(rings, key=lambda ring: -abs(_area(ring))):
                    pen.polygon(self.placed(ring), 255 if _area(ring) > 0 else 0)
            case Lines(paths, _, width):
                for path in map(self.placed, paths):
                    pen.line(path, 255, max(1, round(width * fine)))
                    _discs(pen, path if width > 1 else [], width * fine / 2)
            case Dots(centres, _, radius):
                _discs(pen, self.placed(centres), radius * fine)
        self.tint(mask.reduce(_FINE), shape.colour, (0, 0))

    def placed(self, path: Path) -> list[Point]:
        return [((x * self.zoom - self.left) * _FINE, (y * self.zoom - self.top) * _FINE) for x, y in path]

    def write(self, words: Text) -> None:
        size = words.size * self.zoom * _FINE
        font, anchor = _font(max(1.0, round(size, 1))), _ANCHORS[words.anchor]
        for point, text in words.texts:
            [(x, y)], letters = self.placed([point]), _plain(text)
            for colour, spread in _text_layers(words):
                stroke = round(size * spread)
                left, top, right, bottom = font.getbbox(letters, anchor=anchor, stroke_width=stroke)
                base = y + BASELINE * size
                corner = int(x + left) // _FINE - 1, int(base + top) // _FINE - 1
                mask = Image.new("L", (int(right - left) + 3 * _FINE, int(bottom - top) + 3 * _FINE))
                at = round(x) - corner[0] * _FINE, round(base) - corner[1] * _FINE
                ImageDraw.Draw(mask).text(at, letters, 255, font, anchor, stroke_width=stroke)
                self.tint(mask.reduce(_FINE), colour, corner)

    def tint(self, mask: Image.Image, colour: str, corner: tuple[int, int]) -> None:
        if (box := mask.getbbox()) is None:
            return
        mask, opacity = mask.crop(box), int(colour[7:] or "ff", 16)
        layer = Image.new("RGBA", mask.size, ImageColor.getrgb(colour[:7]))
        layer.putalpha(mask if opacity == 255 else mask.point(_faded(opacity)))
        left, top = corner[0] + box[0], corner[1] + box[1]
        under = self.image.crop((left, top, left + mask.width, top + mask.height))
        self.image.paste(Image.alpha_composite(under, layer), (left, top))


def _text_layers(words: Text) -> Iterator[tuple[str, float]]:
    """Colours from the lowest up, each with how far it spreads past the letters."""
    if words.halo:
        yield words.halo, HALO
    yield words.colour, _BOLD if words.bold else 0


def _discs(pen: ImageDraw.ImageDraw, centres: Path, radius: float) -> None:
    reach = max(0.0, radius - 0.5)
    for x, y in centres:
        pen.ellipse((x - reach, y - reach, x + reach, y + reach), 255)


def _area(ring: Path) -> float:
    """Above 0 for a clockwise ring."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in zip(ring, [*ring[1:], ring[0]], strict=True))


@lru_cache(maxsize=64)
def _faded(opacity: int) -> list[int]:
    return [value * opacity // 255 for value in range(256)]


@lru_cache(maxsize=64)
def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font, so that a frame does not depend on what is installed."""
    return ImageFont.load_default(size)


def _plain(text: str) -> str:
    """That font has no accents."""
    parts = unicodedata.normalize("NFKD", printable(text).translate(_LOOKALIKES))
    return "".join(part if part.isascii() else "?" for part in parts if not unicodedata.combining(part))
