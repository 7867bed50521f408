"""A battle on 10 x 5 clear hexes, with its goal in the west."""

from tests.rules.kit import battle


def small(us, soviet, options, *, woods="", town="", goal="0103", ground=None, **terms):
    cells = dict.fromkeys(woods.split(), "w") | dict.fromkeys(town.split(), "T")
    rows = ("".join(cells.get(f"{c:02}{r:02}", ".") for c in range(1, 11)) for r in range(1, 6))
    sheet = {"terrain": "\n".join(rows)} | (ground or {})
    return battle(us, soviet, map=sheet, victory={"goals": [{"hold": goal}]}, options=options, **terms)


def said(table, words):
    """Whether the umpire's log holds these words."""
    return any(words in event["text"] for event in table.game.view("umpire").events())
