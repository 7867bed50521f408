"""Artillery and aircraft that have been given a place to support."""

from ty_env.engine.actions import Verb, chosen_unit
from ty_env.engine.features.situation import Scratch
from ty_env.engine.features.strikes import write_strike
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import rule, zero
from ty_env.engine.players.platoons.conduct import Conduct
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Stage
from ty_env.engine.records.game import Game
from ty_env.engine.rules.sight import has_line_of_sight

SUPPORT_RADIUS = 3


@rule
def focus_strikes(board: Board, view: Game, conduct: Conduct, place: int, scratch: Scratch) -> None:
    """Weigh what each row would strike by whether it lies near a hex, before `doctrine` scores the rows."""
    for hex in range(board.size):
        if distance(board, hex, place) > SUPPORT_RADIUS:
            scratch.strike[hex] = scratch.wide_strike[hex] = 0.0
    stage, near = view.flow.stage, scratch.spare_row
    if not Stage.FLIGHT_START <= stage <= Stage.AIR_TARGET:
        scratch.strike[place] += conduct.blind_fire
    for number in range(view.legal_count):
        action, row = view.legal[number], scratch.rows[number]
        if action == Verb.SMOKE:
            continue
        zero(near)
        write_strike(board, view, action, scratch, near)
        if stage == Stage.OBSERVER and row.is_unit and conduct.blind_fire > 0:
            observer = view.units[chosen_unit(view, action)]
            if observer.hex != NONE and has_line_of_sight(board, view, observer, place):
                near.strike = max(float(near.strike), conduct.blind_fire)
        row.strike = conduct.elsewhere * row.strike + conduct.focus * near.strike
        row.wide_strike = conduct.elsewhere * row.wide_strike + conduct.focus * near.wide_strike


@rule
def add_smoke(board: Board, view: Game, conduct: Conduct, place: int, scratch: Scratch) -> None:
    """To the scores of the salvoes of a mission that lands near a hex. One salvo of smoke is enough."""
    if view.flow.salvoes_fired > 0 or distance(board, view.flow.landing, place) > SUPPORT_RADIUS:
        return
    for number in range(view.legal_count):
        row = scratch.rows[number]
        if row.smoke:
            scratch.scores[number] += conduct.screen * (conduct.blind_fire + row.strike - row.friendly_fire)
