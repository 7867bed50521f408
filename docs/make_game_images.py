"""Draws the pictures of the-game.md. The engine works out the shots and what each side sees."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import ty_agents
import ty_env
from ty_env import render
from ty_env.render.layers.header import HEADER

IMAGES = Path(__file__).with_name("images")
SCALE, INK = 1.5, "#20262a"
FONT = ImageFont.load_default(23)


class Drawing:
    """A view's picture, to label and crop by hex."""

    def __init__(self, view):
        self.image = Image.fromarray(render.pixels(view.to_dict(), view.battle, SCALE))
        self.pen, self.centres = ImageDraw.Draw(self.image), render.hex_centres(view.battle)

    def point(self, hex):
        x, y = self.centres[hex]
        return complex(x, y + HEADER) * SCALE

    def line(self, start, end, colour=INK, width=3, gaps=(0, 30)):
        start, end = self.point(start), self.point(end)
        way = (end - start) / abs(end - start)
        self.pen.line(
            [(each.real, each.imag) for each in (start + way * gaps[0], end - way * gaps[1])], colour, width
        )

    def label(self, text, at, about=None):
        if about:
            self.line(at, about)
        place = self.point(at).real, self.point(at).imag
        left, top, right, bottom = self.pen.textbbox(place, text, FONT, "mm", align="center")
        self.pen.rounded_rectangle((left - 9, top - 8, right + 9, bottom + 8), 7, "white", INK, 2)
        self.pen.text(place, text, INK, FONT, "mm", align="center")

    def cropped(self, first, last):
        start, end = self.point(first) - (30 + 36j), self.point(last) + (30 + 36j)
        return self.image.crop((start.real, start.imag, end.real, end.imag))


def save(image, name):
    image.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / f"game-{name}.png", optimize=True)


def rescue(units, **more):
    return ty_env.View.from_dict(
        {"scenario": "to_the_rescue", "side": "us", "turn": 2, "units": units, **more}
    )


def unit(side, id, hex, facing=None, **more):
    return {"side": side, "id": id, "hex": hex, "facing": facing, **more}


def the_map():
    units = [
        unit("us", "Y22", "0509", "E"),
        unit("us", "Y12", "1209"),
        unit("soviet", "111", "1305", "SW"),
        unit("soviet", "112", "1412", "NW", damaged=True),
    ]
    drawing = Drawing(rescue(units, phase="move"))
    drawing.label("A US tank,\nfacing east", "0411", "0509")
    drawing.label("US infantry\nin a town", "0912", "1209")
    drawing.label("A Soviet tank", "1502", "1305")
    drawing.label("A damaged tank", "1613", "1412")
    drawing.label("The goal: the Soviets\nmust clear this zone", "0805", "1107")
    drawing.label("Woods", "0702", "0503")
    drawing.label("Browner ground\nis higher", "1707", "1605")
    save(drawing.cropped("0302", "1913"), "map")


def shots():
    targets = {"111": ("1407", "W", "1305"), "112": ("1112", "E", "0812"), "113": ("1310", "W", "1511")}
    units = [unit("us", "Y22", "0607", "E"), *(unit("soviet", id, *at[:2]) for id, at in targets.items())]
    view = rescue(units, phase="first_attacks", pending={"active": "Y22"})
    odds = {order.get("hex"): order.get("odds") for order in map(view.order, view.legal_actions())}
    assert (odds["1407"], odds["1112"], odds.get("1310")) == ("3-2", "5-1", None)
    words = ["Front armour: odds 3-2", "Flank: odds 5-1", "Behind the town:\nno shot"]
    drawing = Drawing(view)
    for (hex, _, at), text in zip(targets.values(), words, strict=True):
        drawing.line("0607", hex, *("#d9480f", 5) if hex in odds else ("#777777", 3), (34, 34))
        drawing.label(text, at, hex)
    save(drawing.cropped("0405", "1713"), "shots")


def fog():
    game, doctrine = ty_env.Game("first_blood", 10), ty_agents.load("doctrine")
    while game.turn < 1:
        game.apply(doctrine.act(game.view(game.to_act)))
    halves = []
    for side, title in (("us", "What the US sees"), ("soviet", "What the Soviets see")):
        drawing = Drawing(game.view(side))
        drawing.label(title, "0713")
        halves.append(drawing.cropped("0213", "0919"))
    width, height = halves[0].size
    both = Image.new("RGB", (2 * width + 16, height), "white")
    for place, half in enumerate(halves):
        both.paste(half, (place * (width + 16), 0))
    save(both, "fog")


if __name__ == "__main__":
    the_map()
    shots()
    fog()
