"""Fire missions landing, salvo by salvo, as a turn ends."""

from ty_env.engine.actions import DIRECTIONS, Verb, ask, chosen_target, offer
from ty_env.engine.events import EVERYONE, Cause, What, announce, owner, tell
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.artillery import (
    adjust_lifting,
    adjust_pattern,
    adjust_salvoes,
    falls_unseen,
    lands_early,
    on_aimed,
    on_covered,
    on_mission_end,
    on_salvo,
    resolve_smoke,
)
from ty_env.engine.jit import copy, inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Mark, Phase, Salvo, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.plots import in_stock, is_designated
from ty_env.engine.rules.combat.results import destroy, roll_for
from ty_env.engine.rules.moving.hazards import shell, shelling_column
from ty_env.engine.rules.spotting import respot
from ty_env.engine.units import is_air, rows

MISSION_SALVOES = 3
ALL_SALVOES = (1 << len(Salvo)) - 1
SMOKE_HEXES = 5
FASCAM_HEXES = 4


@rule
def lift_old_fire(board: Board, game: Game) -> None:
    """ARTY-8, RUL-38."""
    flow = game.flow
    lifted = kept = 0
    for hex in range(board.size):
        marks = adjust_lifting(board, game, hex, game.marks[hex] & (Mark.SMOKE | Mark.BARRAGE))
        lifted |= marks
        game.marks[hex] &= ~marks
    for place in range(flow.barrage_count):
        if game.marks[flow.barrages[place].hex] & Mark.BARRAGE:
            copy(flow.barrages[kept], flow.barrages[place])
            kept += 1
    flow.barrage_count = kept
    if lifted & Mark.SMOKE:
        respot(board, game)


@rule
def next_mission(board: Board, game: Game) -> None:
    """RUL-3: the first player's missions land first."""
    flow = game.flow
    side = game.sides[flow.phasing]
    if side.plot_count > 0:
        mission = side.plots[0]
        flow.landing, flow.landing_observer, flow.landing_tank = mission.hex, mission.observer, mission.tank
        side.plot_count -= 1
        for place in range(side.plot_count):
            copy(side.plots[place], side.plots[place + 1])
        ask(game, flow.phasing, Stage.SALVO)
    elif flow.phasing == flow.first:
        flow.phasing = 1 - flow.first
        if lands_early(board, False):
            flow.phase, flow.stage = Phase.LAST_ATTACKS, Stage.PLAYER_TURN_START
    else:
        flow.stage = Stage.TURN_END


@rule
def _copperhead_has_target(board: Board, game: Game) -> bool:
    """COP-1, COP-3."""
    if game.flow.landing_tank == NONE or game.flow.landing_observer == NONE:
        return False
    observer, tank = game.units[game.flow.landing_observer], game.units[game.flow.landing_tank]
    if tank.status != Status.DESTROYED:
        return is_designated(board, game, observer, tank)
    for index in rows(board, tank.side):
        if game.units[index].hex == tank.hex and is_designated(board, game, observer, game.units[index]):
            return True
    return False


@rule
def list_salvoes(board: Board, game: Game) -> None:
    """ARTY-3, RUL-33."""
    flow = game.flow
    if flow.salvoes_fired > 0:
        offer(game, Verb.PASS)
    allowed = adjust_salvoes(board, game, ALL_SALVOES)
    for salvo in range(6 if flow.salvoes_fired < MISSION_SALVOES else 0):
        usable = salvo != Salvo.COPPERHEAD or _copperhead_has_target(board, game)
        if usable and allowed >> salvo & 1 and in_stock(game.sides[flow.phasing].orders, salvo):
            offer(game, Verb.HE + salvo)
    if game.legal_count == 0:
        offer(game, Verb.PASS)


@rule
def _spend(board: Board, game: Game, salvo: int, hex: int, direction: int) -> None:
    """MINE-2: at night the enemy does not see where FASCAM falls."""
    flow = game.flow
    game.sides[flow.phasing].orders.salvoes -= 1
    game.sides[flow.phasing].orders.stock[salvo] -= 1
    flow.salvoes_fired += 1
    on_salvo(board, game, salvo)
    unseen = salvo == Salvo.FASCAM and falls_unseen(board, game, board.options.night)
    audience = owner(board, flow.phasing) if unseen else EVERYONE
    flow.landing_seen |= audience == EVERYONE and hex == flow.landing
    announce(game, audience, What.SALVO, flow.phasing, hex, salvo, direction)
    if audience != EVERYONE:
        announce(game, EVERYONE & ~audience, What.SALVO, flow.phasing, NONE, salvo, NONE)


@rule
def _mark_row(board: Board, game: Game, direction: int, length: int, mark: int) -> None:
    hex = game.flow.landing
    for _ in range(length):
        if hex != NONE:
            if mark != Mark.SMOKE or not resolve_smoke(board, game, hex, False):
                game.marks[hex] |= mark
                on_covered(board, game, hex, mark)
            hex = board.hexes[hex].neighbour[direction]


@rule
def fire_salvo(board: Board, game: Game, action: int) -> None:
    flow = game.flow
    salvo = action - Verb.HE
    if flow.salvoes_fired == 0 and action != Verb.PASS and salvo != Salvo.COPPERHEAD:
        on_aimed(board, game)
    if action == Verb.PASS:
        end_mission(board, game)
    elif salvo == Salvo.FASCAM:
        flow.stage = Stage.FASCAM_DIRECTION
    elif salvo == Salvo.COPPERHEAD and game.units[flow.landing_tank].status == Status.DESTROYED:
        flow.stage = Stage.SUBSTITUTE
    elif salvo == Salvo.COPPERHEAD:
        _guide_copperhead(board, game, flow.landing_tank)
    elif salvo == Salvo.SMOKE:  # SMOKE-1
        _spend(board, game, salvo, flow.landing, board.wind)
        _mark_row(board, game, board.wind, adjust_pattern(board, game, salvo, SMOKE_HEXES), Mark.SMOKE)
        respot(board, game)
    elif salvo == Salvo.CHEMICAL:  # CHEM-1, RUL-39
        _spend(board, game, salvo, flow.landing, NONE)
        flow.chemical = True
    else:
        _spend(board, game, salvo, flow.landing, NONE)
        flow.salvo = flow.barrage_salvo = salvo
        flow.stage = Stage.SHELL


@rule
def scatter_mines(board: Board, game: Game, action: int) -> None:
    """MINE-2, RUL-41."""
    flow = game.flow
    _spend(board, game, Salvo.FASCAM, flow.landing, action - DIRECTIONS)
    unseen = falls_unseen(board, game, board.options.night)
    mark = Mark.SECRET_MINE << flow.phasing if unseen else Mark.MINE
    _mark_row(board, game, action - DIRECTIONS, FASCAM_HEXES, mark)
    if unseen:
        game.sides[flow.phasing].mines_unfound += FASCAM_HEXES
    flow.stage = Stage.SALVO


@rule
def substitute(board: Board, game: Game, action: int) -> None:
    """COP-3, RUL-50."""
    if action != Verb.PASS:
        _guide_copperhead(board, game, chosen_target(game, action))
    game.flow.landing_tank, game.flow.stage = NONE, Stage.SALVO


@rule
def _guide_copperhead(board: Board, game: Game, tank: int) -> None:
    """COP-2."""
    game.flow.landing_tank = NONE
    _spend(board, game, Salvo.COPPERHEAD, game.units[tank].hex, NONE)
    if roll_for(board, game, tank, Cause.COPPERHEAD, 1, 5):
        destroy(board, game, tank)
        respot(board, game)


@inline
def _in_pattern(board: Board, game: Game, unit: Unit) -> bool:
    """ARTY-5 to ARTY-7."""
    if unit.status != Status.ON_MAP or is_air(unit):
        return False
    radius = adjust_pattern(board, game, game.flow.salvo, 1 if game.flow.salvo == Salvo.ICMDP else 0)
    return distance(board, unit.hex, game.flow.landing) <= radius


@rule
def undecided_dummy(board: Board, game: Game, side: int) -> int:
    """RUL-36: a dummy that is about to be shelled for the first time, or NONE."""
    for index in rows(board, side):
        unit = game.units[index]
        undecided = (
            unit.category == Category.DUMMY and unit.poses_as == NONE and _in_pattern(board, game, unit)
        )
        if undecided and shelling_column(board, game, Category.VEHICLE, unit.hex, game.flow.salvo) != NONE:
            return index
    return NONE


@rule
def pose(board: Board, game: Game, action: int) -> None:
    """ARTY-9."""
    flow = game.flow
    if flow.active != NONE:
        unit = game.units[flow.active]
        unit.poses_as = Category.VEHICLE if action == Verb.POSE_AS_VEHICLE else Category.TROOP
        tell(game, owner(board, unit.side), What.POSES, flow.active, unit.poses_as, 0, 0)
    flow.active, flow.stage = NONE, Stage.SHELL


@rule
def land_shells(board: Board, game: Game) -> None:
    """RUL-33. Units are taken by handle, so that the order of their markers tells nothing."""
    flow = game.flow
    count = 0
    for side in range(2):
        flow.active = undecided_dummy(board, game, side)
        if flow.active != NONE:
            ask(game, side, Stage.DUMMY_CLASS)
            return
        for place in rows(board, side):
            if _in_pattern(board, game, game.units[game.by_handle[place]]):
                game.queue[count] = game.by_handle[place]
                count += 1
    for place in range(count):
        shell(board, game, game.queue[place], flow.salvo)
    if count > 0:
        respot(board, game)
    flow.salvo = NONE
    ask(game, flow.phasing, Stage.SALVO)


@rule
def end_mission(board: Board, game: Game) -> None:
    """ARTY-8, RUL-35."""
    flow = game.flow
    if flow.salvoes_fired >= 2 and flow.barrage_salvo != NONE and flow.barrage_count < len(flow.barrages):
        barrage = flow.barrages[flow.barrage_count]
        barrage.hex, barrage.salvo = flow.landing, flow.barrage_salvo
        flow.barrage_count += 1
        game.marks[flow.landing] |= Mark.BARRAGE
        on_covered(board, game, flow.landing, Mark.BARRAGE)
    on_mission_end(board, game)
    flow.landing = flow.landing_observer = flow.landing_tank = flow.barrage_salvo = NONE
    flow.landing_seen, flow.salvoes_fired = False, 0
    flow.stage = Stage.NEXT_MISSION
