"""Lights, flashes and smoke screens: tokens that burn down, and the marks that follow from them."""

from ty_env.engine.events import EVERYONE, announce
from ty_env.engine.geometry.hexes import hex_at
from ty_env.engine.hooks.sight import on_restore_sight
from ty_env.engine.hooks.turn import on_player_turn_end, on_turn_end
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.night.records import BEAM, FLASH, LIT, SCREEN, Events, Tokens
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Phase
from ty_env.engine.records.game import Game
from ty_env.engine.records.packs import Token
from ty_env.engine.rules.spotting import look_afresh
from ty_env.engine.tokens import add_token, remove_token

LIFE = 10
"""One step of a token's life, in its value."""
ONE_TURN = 3
"""In such steps: two player-turns and the end of the turn."""


@inline
def _burns(token: Token) -> bool:
    return Tokens.LIGHT <= token.type <= Tokens.SMOKE_SCREEN


@rule
def _mark(board: Board, game: Game, token: Token) -> None:
    ground, radius, bit = board.hexes[token.hex], token.value % LIFE, LIT << token.type - Tokens.LIGHT
    for dr in range(-radius, radius + 1):
        for dq in range(max(-dr, 0) - radius, radius + 1 - max(dr, 0)):
            hex = hex_at(board, ground.q + dq, ground.row + dr)
            if hex != NONE:
                game.marks[hex] |= bit


@extends(on_restore_sight)
def mark_lights(board: Board, game: Game) -> None:
    for hex in range(board.size):
        game.marks[hex] &= ~(LIT | BEAM | FLASH | SCREEN)
    for place in range(game.flow.token_count):
        if _burns(game.tokens[place]):
            _mark(board, game, game.tokens[place])


@rule
def add_timed_token(board: Board, game: Game, type: int, side: int, hex: int, radius: int, life: int) -> None:
    """The caller sees to spotting. Of two like tokens, the longer-lived stays."""
    for place in range(game.flow.token_count - 1, -1, -1):
        token = game.tokens[place]
        if token.type == type and token.hex == hex and token.value % LIFE == radius:
            life = max(life, token.value // LIFE)
            remove_token(game, place)
    add_token(game, type, hex, side, LIFE * life + radius, False)
    mark_lights(board, game)


@rule
def light_up(board: Board, game: Game, side: int, hex: int, radius: int, turns: int) -> None:
    """FF-10, FF-13, for a radius up to 9. A starshell still burns while the next turn's missions land."""
    life = ONE_TURN * turns + int(game.flow.phase == Phase.ARTILLERY)
    add_timed_token(board, game, Tokens.LIGHT, side, hex, radius, life)
    announce(game, EVERYONE, Events.LIGHT, side, hex, radius, 0)
    look_afresh(board, game)


@extends(on_player_turn_end)
@extends(on_turn_end)
def burn_down(board: Board, game: Game) -> None:
    count = int(game.flow.token_count)
    for place in range(count - 1, -1, -1):
        token = game.tokens[place]
        if _burns(token) and token.value < 2 * LIFE:
            remove_token(game, place)
        elif _burns(token):
            token.value -= LIFE
    if game.flow.token_count < count:
        mark_lights(board, game)
        look_afresh(board, game)
