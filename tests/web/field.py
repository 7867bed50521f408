"""A small battle, and positions in it that each show one thing."""

import ty_env
from ty_env.content import battle_from_document

# A belt of woods in column 4 hides the west of the map from the east.
TERRAIN = "".join(" " * (row % 2) + ". . . w . . . . . . w .\n" for row in range(7))


def battle(packs=(), mines=0, **options):
    artillery = {"batteries": 1, "salvoes": {"HE": 6, "ICMDP": 4, "smoke": 4, "FASCAM": 2}}
    return battle_from_document(
        {
            "title": "Field",
            "map": {"terrain": TERRAIN},
            "turns": 3,
            "attacker": "us",
            "special_rules": False,
            "packs": list(packs),
            "options": options,
            "us": {
                "forces": {
                    "tanks": {"units": {"M1": "Y66 Y21 Y22", "US infantry": "Y11"}},
                    "air": {"units": {"A-10": "HOG1"}},
                },
                "leaders": {"company": "Y66"},
                "artillery": artillery,
            },
            "soviet": {
                "forces": {"tanks": {"units": {"T-72": "101 111 112"}, "dummies": 1}},
                "works": {"hidden_minefields": mines},
                "leaders": {"company": "101"},
                "artillery": artillery,
            },
            "victory": {"early": True, "goals": [{"exit": "east edge", "units": 1}]},
        }
    )


def us(id, hex, **more):
    return {"side": "us", "id": id, "hex": hex} | more


def soviet(id, hex, **more):
    return {"side": "soviet", "id": id, "hex": hex} | more


def hidden(id, hex):
    return soviet(id, hex, anonymous=True, in_position=True)


def position(*units, phase="move", phasing="us", seed=1, scenario=None, **more):
    clock = {"turn": 1, "phase": phase, "phasing": phasing, "first": "us"}
    return ty_env.Game.from_dict(clock | {"units": list(units)} | more, seed, scenario=scenario or battle())


def landing(*units, hex="0704", **more):
    """A US fire mission is about to land."""
    return position(*units, phase="artillery", decision="salvo", pending={"landing": hex}, **more)


def flying(*units, attack="strafe", **more):
    """The A-10 flies east along row 3, and has yet to aim."""
    game = position(*units, {"side": "us", "id": "HOG1", "status": "waiting"}, **more)
    for order in (
        {"do": "activate", "unit": "HOG1"},
        {"do": "fly_from", "hex": "0103"},
        {"do": "fly", "direction": "E"},
        {"do": attack},
    ):
        give(game, **order)
    return game


def ambushes(**options):
    """Two games that look alike to the US: the counter in 1104 is a tank in one, and a dummy in the other."""
    for tank, dummy in (("1104", "1207"), ("1207", "1104")):
        counters = [hidden("111", tank), hidden("R01", dummy)]
        counters = [unit | {"handle": int(unit["hex"] == "1207")} for unit in counters]
        yield position(us("Y21", "0304"), us("Y22", "0102"), *counters, scenario=battle(**options))


def give(game, **order):
    game.apply(game.view(game.to_act).action(order))


def hex_of(game, id):
    return next(unit.get("hex") for unit in game.view(None).to_dict()["units"] if unit["id"] == id)
