"""Writes docs/images/force-eagle.png: two battles once `doctrine` has set both sides up."""

from pathlib import Path

from PIL import Image

import ty_agents
import ty_env
from ty_env import render
from ty_env.content import load_battle

SCALES = {"force_eagle.h1": 0.4, "force_eagle.n1": 0.6}


def opening(id, scale):
    game, agent = ty_env.Game(id, seed=0), ty_agents.load("doctrine")
    while game.turn == 0:
        game.apply(agent.act(game.view(game.to_act)))
    return Image.fromarray(render.pixels(game.view(None).to_dict(), load_battle(id), scale))


if __name__ == "__main__":
    left, right = (opening(id, scale) for id, scale in SCALES.items())
    size = left.width + right.width, max(left.height, right.height)
    page = Image.new("RGB", size, left.getpixel((0, 0)))
    page.paste(left)
    page.paste(right, (left.width, 0))
    path = Path(__file__).with_name("images") / "force-eagle.png"
    page.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)
