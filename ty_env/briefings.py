"""`ty_env.briefing`."""

from collections.abc import Mapping, Sequence
from typing import Any

from ty_env.content import Battle, load_battle
from ty_env.content.battle import Scenario
from ty_env.terms import side_index
from ty_env.text.briefing import briefing_text
from ty_env.view import BaseView


def briefing(
    scenario: Scenario | Battle | BaseView,
    side: str | None = None,
    *,
    packs: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
) -> str:
    """Write what a side needs to know before a battle, for a language model or a person.

    It holds none of the enemy's secrets. `View.text` gives the situation as the game goes on.

    Args:
        scenario: A scenario's id, number or file, a game's `battle`, or a side's `View`. With a view, the
            side's own forces are those that it drew or bought for that game.
        side: "us" or "soviet". A view has its own.
        packs: The names of rule packs to add to a scenario.
        options: Rule options for a scenario, such as `{"fog": "double_blind"}`.

    Returns:
        The goals, both sides' forces, the map, the unit values, the combat table and the rules in force.

    Raises:
        ContentError: The scenario, a pack or an option is unknown or invalid.
        ValueError: The side is missing or is not the view's, or a battle or view comes with packs or options.
    """
    if isinstance(scenario, Battle | BaseView) and (packs or options):
        raise ValueError("a battle or a view already has its rules; leave out `packs` and `options`")
    if isinstance(scenario, BaseView):
        if scenario.side is None or (side is not None and side_index(side) != scenario._side):
            raise ValueError(f"a briefing needs that side's own view, not {scenario!r}")
        return briefing_text(scenario.battle, scenario._record, scenario._side)
    if side is None:
        raise ValueError("give the side to brief: 'us' or 'soviet'")
    battle = scenario if isinstance(scenario, Battle) else load_battle(scenario, packs, options)
    return briefing_text(battle.known_to(side_index(side)), battle.opening, side_index(side))
