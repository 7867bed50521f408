"""The action space of the parallel environment: an order, and a place for it."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ty_env.content import Battle
from ty_env.platoons import place_hex
from ty_env.text.places import landmarks

AUTO = 0
"""The action that leaves a platoon to `doctrine`."""
ORDERS = ("advance", "assault", "hold", "overwatch", "withdraw")
PLACES = 16
"""How many places of a map an order can name."""
NO_PLACE, NEAREST_ENEMY, FIRST_PLACE = range(3)
TARGETS = FIRST_PLACE + PLACES
ACTIONS = 1 + len(ORDERS) * TARGETS


@lru_cache(maxsize=64)
def places_of(battle: Battle) -> dict[str, int]:
    """The hex of each place that an action names, by its name or label, in the order of the actions.

    They are the towns, hills and bridges, and then the centres of the map's quarters. Where there are too
    many, those nearest to the goals are kept.
    """
    map = battle.map
    hexes = {place.name: place_hex(battle, place.name) for place in landmarks(map)}
    nearest = sorted(hexes, key=lambda name: battle.board.goal_cost[hexes[name]])[:PLACES]
    places = {name: hex for name, hex in hexes.items() if name in nearest}
    for row in (map.height // 4, 3 * map.height // 4):
        for column in (map.width // 4, 3 * map.width // 4):
            places[map.label(row * map.width + column)] = row * map.width + column
    return dict(list(places.items())[:PLACES])


def decoded(action: int) -> tuple[str, int]:
    """An action's order and target."""
    if action == AUTO:
        return "auto", NO_PLACE
    order, target = divmod(action - 1, TARGETS)
    return ORDERS[order], target


def order_mask(places: int, has_contact: bool, takes_orders: bool) -> NDArray[np.int8]:
    """1 for each action that a platoon may choose, on a map with so many places."""
    targets = np.arange(TARGETS) < FIRST_PLACE + places
    targets[NEAREST_ENEMY] = has_contact
    return np.concatenate([[True], np.tile(targets & takes_orders, len(ORDERS))]).astype(np.int8)
