"""The markers of optional rules."""

from ty_env.engine.jit import copy, inline, rule
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.game import Game
from ty_env.engine.records.packs import MAX_TOKENS, Token


@inline
def _rank(type: int, hex: int, side: int, value: int, hidden: bool) -> int:
    return (((hex * 128 + type) * 4 + side + 1) * 2 + int(hidden) << 16) + value


@rule
def add_token(game: Game, type: int, hex: int, side: int, value: int, hidden: bool) -> None:
    """`value` is 0 to 9,999. Like the box, the game runs out of markers: each side has half of them."""
    held = 0
    for place in range(game.flow.token_count):
        held += int(max(game.tokens[place].side, 0) == max(side, 0))
    if 2 * held >= MAX_TOKENS:
        return
    place, rank = int(game.flow.token_count), _rank(type, hex, side, value, hidden)
    game.flow.token_count += 1
    while place > 0 and _rank_of(game.tokens[place - 1]) > rank:
        copy(game.tokens[place], game.tokens[place - 1])
        place -= 1
    token = game.tokens[place]
    token.type, token.hex, token.side, token.value, token.hidden = type, hex, side, value, hidden


@inline
def _rank_of(token: Token) -> int:
    return _rank(token.type, token.hex, token.side, token.value, token.hidden)


@rule
def remove_token(game: Game, place: int) -> None:
    game.flow.token_count -= 1
    for later in range(place, game.flow.token_count):
        copy(game.tokens[later], game.tokens[later + 1])


@rule
def find_token(game: Game, type: int, hex: int, side: int) -> int:
    """Its place, or NONE. A side of NONE finds anyone's, hidden or not."""
    for place in range(game.flow.token_count):
        token = game.tokens[place]
        if token.hex == hex and token.type == type and (side == NONE or token.side == side):
            return place
    return NONE


@rule
def take_token(game: Game, type: int, hex: int, side: int) -> bool:
    """Whether there was one to remove."""
    place = find_token(game, type, hex, side)
    if place != NONE:
        remove_token(game, place)
    return place != NONE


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
