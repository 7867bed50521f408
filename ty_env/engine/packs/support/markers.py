"""Tokens, for loops that ask about many hexes."""

from ty_env.engine.jit import inline, rule
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.game import Game
from ty_env.engine.tokens import find_token, remove_token


@inline
def token_values(game: Game, type: int, hex: int) -> int:
    """A bit for each value, from 0 to 2, that such tokens have in a hex. Tokens are sorted by hex."""
    low, high, values = 0, int(game.flow.token_count), 0
    while low < high:
        middle = low + high >> 1
        if game.tokens[middle].hex < hex:
            low = middle + 1
        else:
            high = middle
    while low < game.flow.token_count and game.tokens[low].hex == hex:
        if game.tokens[low].type == type:
            values |= 1 << game.tokens[low].value % 3
        low += 1
    return values


@rule
def take_token(game: Game, type: int, hex: int, side: int) -> bool:
    """Whether there was one to remove."""
    place = find_token(game, type, hex, side)
    if place != NONE:
        remove_token(game, place)
    return place != NONE
