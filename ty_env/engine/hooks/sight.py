"""Hooks in sight and spotting. A rule that changes what they answer must call `look_afresh`."""

from ty_env.engine.jit import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game, Unit


@hook
def adjust_precomputed_night(board: Board, night: bool) -> bool:
    """Whether the sight table itself ends at the range of NIGHT-1."""
    return night


@hook
def adjust_horizon(board: Board, game: Game, start: int, end: int, within: bool) -> bool:
    """Whether the light and the weather let anyone at all in `start` see `end`."""
    return within


@hook
def adjust_smoke(board: Board, hexes: int, smoke: int) -> int:
    """The marks that close a line of this length, given those that do by SMOKE-2."""
    return smoke


@hook
def makes_out(board: Board, game: Game, watcher: Unit, supposed: bool, hex: int, able: bool) -> bool:
    """Whether a unit's own sights reach a hex. With `supposed`, its type must not be looked at."""
    return able


@hook
def sights_differ(board: Board, differ: bool) -> bool:
    """Whether what an anonymous counter spots may depend on its type."""
    return differ


@hook
def adjust_scouting_range(board: Board, hexes: int) -> int:
    """How far scouts see into cover; 0 if they do not."""
    return hexes


@hook
def on_restore_sight(board: Board, game: Game) -> None:
    """Derive the marks that sight depends on, before any secret is guessed."""


@hook
def adjust_threat_map_range(board: Board, game: Game, hexes: int) -> int:
    """How far the best sights see an unlit hex just now; 0 for no limit."""
    return hexes


@hook
def is_off_threat_map(board: Board, limit: int, hexes: int, beyond: bool) -> bool:
    """The test of that range, as a hook so that the base game's inner loop is spared it."""
    return beyond
