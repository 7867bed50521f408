"""Duels for the tests of the gunnery rules. The US fires first, from 0305."""

from tests.rules.kit import FIRST, axial, battle
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.records.fields import hints_of
from ty_env.engine.records.packs import EVENTS


def duel(us, soviet, on="", **terms):
    """`on` names the options."""
    terms = {"attacker": "us", "concealment": False} | terms
    options = dict.fromkeys(on.split(), True) | terms.pop("options", {})
    return battle(us, soviet, options=options, **terms).until("us", FIRST)


def pair(firer, target, hexes, on="", facing="W", **terms):
    """GUN and FOE, with a second firer that keeps the phase from slipping by."""
    us = f"{firer} GUN 0305, BTR SPARE 0301"
    return duel(us, f"{target} FOE {axial(hexes, 0)} {facing}, BTR BAIT 0401", on, **terms)


def column(firer, target, hexes, on="", weapon="gun", **terms):
    """As the order shows it; None if the shot is not legal."""
    return odds_of(pair(firer, target, hexes, on, **terms), f"GUN {weapon} FOE")


def odds_of(table, shot):
    firer, target = shot.split(" ", 1)
    if target not in table.shots(firer):
        return None
    aiming = table.copy().do(firer)
    return aiming.game.view(aiming.game.to_act).order(int(aiming._actions()[target]))["odds"]


def row_of(table, name):
    """The features of a legal action."""
    features = table.game.view(table.game.to_act).features()
    place = features.action_ids.tolist().index(table._actions()[name])
    return dict(zip(hints_of(ActionRow), features.action_rows[place].tolist(), strict=False))


def told(table):
    """The events of the optional rules so far."""
    return [EVENTS[event.what].name.lower() for event in table.events if event.what in EVENTS]
