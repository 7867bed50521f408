"""Writes docs/images/planner.png: one battle under each style of `planner`, in the attack and the defence."""

import sys
from collections import defaultdict
from pathlib import Path

from PIL import Image

import ty_env
from ty_env.engine.players.platoons.records import Order
from ty_env.engine.players.platoons.roster import order_of
from ty_env.engine.units import holds_ground, rows
from ty_env.render.geometry import centre, extent
from ty_env.render.layers.terrain import terrain
from ty_env.render.layers.zones import zones
from ty_env.render.raster import to_image
from ty_env.render.shapes import Dots, Figure, Fill, Lines, Picture, Sprite, Text, rectangle
from ty_env.scripts import ScriptPlayer, script_names
from ty_env.terms import SIDES
from ty_env.text.battle_info import battle_info

FILE = Path(__file__).with_name("images") / "planner.png"
SCENARIO, SEED, TURNS, SCALE = "warthogs", 1, 6, 0.3
STYLES = [name for name in script_names() if name.startswith("planner:")]
COLOURS = {
    Order.ADVANCE: "#0b57d0",
    Order.ASSAULT: "#d00000",
    Order.HOLD: "#111111",
    Order.OVERWATCH: "#008a00",
    Order.WITHDRAW: "#c000c0",
}
ENEMY, TITLE = "#8a6a3a", 110


def tracks(style, side):
    """By order, or None for `doctrine`'s side: the hexes where units first stood, and their moves."""
    game, last, starts, moves = ty_env.Game(SCENARIO, SEED), {}, defaultdict(list), defaultdict(list)
    players = [ScriptPlayer(style if each == side else "doctrine", SEED) for each in range(2)]
    while game.to_act and game.turn <= TURNS:
        game.apply(players[SIDES.index(game.to_act)].act(game.view(game.to_act)))
        for index in (*rows(game.battle.board, 0), *rows(game.battle.board, 1)):
            unit = game._record.units[index]
            if holds_ground(unit) and last.get(index) != unit.hex:
                order = order_of(players[side].seat.commands[side], index) if unit.side == side else None
                if index in last:
                    moves[order].append((last[index], unit.hex))
                else:
                    starts[order].append(unit.hex)
                last[index] = unit.hex
    return starts, moves


def panel(battle, style, side):
    starts, moves = tracks(style, side)
    width, height = extent(battle.map)
    shapes = [Fill([rectangle(0, 0, width, height)], "#ffffff80")]
    for order, colour in {None: ENEMY + "70", **COLOURS}.items():
        paths = [[centre(battle.map, hex) for hex in move] for move in moves[order]]
        shapes += [Lines(paths, colour, 9 if order else 4)]
        shapes += [Dots([centre(battle.map, hex) for hex in starts[order]], colour, 20 if order else 12)]
    title = f"{style} {'attacks' if side == battle.board.attacker else 'defends'}"
    shapes.append(Text([((width / 2, -TITLE / 2), title)], "#000000", 70, bold=True))
    layers = (
        terrain(battle.map),
        zones(battle_info(battle), False),
        Figure(shapes, (0, -TITLE, width, height)),
    )
    sprites = tuple(Sprite(layer, 15, TITLE) for layer in layers)
    return to_image(Picture(width + 30, height + TITLE, "#ffffff", title, sprites), SCALE)


def key(width):
    names = {colour: order.name.lower() for order, colour in COLOURS.items()} | {ENEMY: "the enemy"}
    words = [
        Text([(((place + 0.5) * width / len(names), 20), name)], colour, 22, bold=True)
        for place, (colour, name) in enumerate(names.items())
    ]
    return to_image(Picture(width, 40, "#ffffff", "", (Sprite(Figure(words, (0, 0, width, 40))),)), 1)


def picture():
    battle = ty_env.Game(SCENARIO, SEED).battle
    sides = battle.board.attacker, 1 - battle.board.attacker
    panels = [panel(battle, style, side) for side in sides for style in STYLES]
    width, height = panels[0].size
    foot = key(width * len(STYLES))
    sheet = Image.new("RGB", (foot.width, 2 * height + foot.height), "white")
    for place, each in enumerate(panels):
        sheet.paste(each, (place % len(STYLES) * width, place // len(STYLES) * height))
    sheet.paste(foot, (0, 2 * height))
    return sheet


if __name__ == "__main__":
    picture().quantize(128, Image.Quantize.FASTOCTREE).save(
        sys.argv[1] if sys.argv[1:] else FILE, optimize=True
    )
