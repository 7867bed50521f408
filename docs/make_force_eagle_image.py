"""Writes docs/images/force-eagle.png: two battles at daybreak, with `doctrine` on both sides."""

from pathlib import Path

from PIL import Image

import ty_agents
import ty_env
from ty_env import render
from ty_env.content import load_battle

MOMENTS = [("force_eagle.h1", 2, 0.4), ("force_eagle.n1", 4, 0.6)]


def picture(id, turn, scale):
    game, agent = ty_env.Game(id, seed=0), ty_agents.load("doctrine")
    while game.turn < turn:
        game.apply(agent.act(game.view(game.to_act)))
    return Image.fromarray(render.pixels(game.view(None).to_dict(), load_battle(id), scale))


if __name__ == "__main__":
    left, right = (picture(*moment) for moment in MOMENTS)
    size = left.width + right.width, max(left.height, right.height)
    page = Image.new("RGB", size, left.getpixel((0, 0)))
    page.paste(left)
    page.paste(right, (left.width, 0))
    path = Path(__file__).with_name("images") / "force-eagle.png"
    page.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)
