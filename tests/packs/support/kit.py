"""A battle on 10 x 5 clear hexes, with its goal in the west."""

from tests.rules.kit import battle
from ty_env.scripts import ScriptPlayer


def small(us, soviet, options, *, woods="", town="", goal="0103", ground=None, **terms):
    cells = dict.fromkeys(woods.split(), "w") | dict.fromkeys(town.split(), "T")
    rows = ("".join(cells.get(f"{c:02}{r:02}", ".") for c in range(1, 11)) for r in range(1, 6))
    sheet = {"terrain": "\n".join(rows)} | (ground or {})
    return battle(us, soviet, map=sheet, victory={"goals": [{"hold": goal}]}, options=options, **terms)


def advice(table):
    """What `doctrine` would do now."""
    view = table.game.view(table.game.to_act)
    return table._action_name(ScriptPlayer("doctrine").choose(table.board, view._record))
