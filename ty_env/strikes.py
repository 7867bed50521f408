"""What a salvo or an air attack would cover and hit, before it is ordered.

The engine's own rules are tried on copies of one side's view, which has no secrets and not the game's dice.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from ty_env.engine.actions import DIRECTIONS, HEXES, TARGETS, Verb, chosen_target
from ty_env.engine.events import What
from ty_env.engine.hooks.air import adjust_found, adjust_run
from ty_env.engine.hooks.artillery import on_aimed
from ty_env.engine.packs.air.records import Events as AirEvents
from ty_env.engine.records.blanks import blank_unit
from ty_env.engine.records.codes import (
    COLUMNS,
    MAX_UNITS,
    NONE,
    UMPIRE,
    Category,
    Mark,
    Result,
    Salvo,
    Status,
)
from ty_env.engine.records.fields import duplicate
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat import air, salvoes
from ty_env.engine.rules.combat.chances import column_chances
from ty_env.engine.rules.combat.results import apply_result
from ty_env.engine.rules.moving.hazards import ANY_MINE, shell
from ty_env.engine.units import is_air, rows
from ty_env.game import View
from ty_env.notation import orders, words
from ty_env.shots import COLUMN_NAMES

_FACES = range(1, 7)
_WIDEST_SALVO = 6


@dataclass(frozen=True)
class Effect:
    """What a strike would do to one counter, if it is still where the side knows it to be.

    Attributes:
        name: The unit's name, or "counter" if its type is unknown.
        own: Whether it belongs to the side that strikes.
        hex: Where it is, or was last seen.
        fate: "attacked", "unknown" if the odds depend on what it is, "unspotted" if an aircraft would not
            find it, "spared" if it would not be attacked, or "covered" by smoke, mines or a plot.
        odds: The column of the attack, if it has one.
        destroy: The chance that it is destroyed.
        harm: The chance that it is damaged or pinned instead.
        is_troop: Whether it would be pinned rather than damaged.
    """

    name: str
    own: bool
    hex: str
    fate: str
    odds: str | None = None
    destroy: float = 0.0
    harm: float = 0.0
    is_troop: bool = False


@dataclass(frozen=True)
class Strike:
    """The labels of the hexes that an action covers, its effects there, and whether it may drift first."""

    area: list[str]
    effects: list[Effect]
    drifts: bool = False


class Strikes:
    """Previews the actions of one decision."""

    def __init__(self, view: View) -> None:
        self._view, self._record = view, view._record
        self._board, self._map = view._battle.board, view._battle.map
        self._counters: dict[int, list[int]] = defaultdict(list)
        for index in (*rows(self._board, 0), *rows(self._board, 1)):
            unit = self._record.units[index]
            if unit.status in (Status.ON_MAP, Status.UNKNOWN) and not is_air(unit):
                self._counters[unit.hex if unit.status == Status.ON_MAP else unit.last_seen].append(index)

    def of(self, action: int) -> Strike | None:
        """The preview of a legal action, or None if it is no plot, salvo or air attack."""
        decision, flow = self._view.decision, self._record.flow
        if decision == "plot" and action >= HEXES:
            return self._covering([action - HEXES])
        if decision == "air_target" and action >= HEXES:
            return self._air_attack(action - HEXES)
        if decision == "fascam_direction" and action >= DIRECTIONS:
            return self._marking(salvoes.scatter_mines, action, ANY_MINE)
        if decision == "substitute" and action >= TARGETS:
            return self._copperhead(chosen_target(self._record, action))
        if decision != "salvo":
            return None
        if action == Verb.SMOKE:
            return self._marking(salvoes.fire_salvo, action, Mark.SMOKE)
        if action == Verb.COPPERHEAD and self._record.units[flow.landing_tank].status == Status.ON_MAP:
            return self._copperhead(flow.landing_tank)
        return self._shelling(action - Verb.HE) if action in (Verb.HE, Verb.ICMDP) else None

    def _trial(self, hexes: Iterable[int]) -> Game:
        """A copy of the view that keeps a log, with only the known units in these hexes and the aircraft."""
        trial, kept = duplicate(self._record), set(hexes)
        trial.logging, trial.event_count = True, 0
        for index in (*rows(self._board, 0), *rows(self._board, 1)):
            unit = trial.units[index]
            if index != trial.flow.active and (unit.kind == NONE or unit.hex not in kept):
                unit.status, unit.spotted, unit.seems_spotted = Status.ABSENT, False, False
        return trial

    def _in(self, hexes: Iterable[int]) -> list[int]:
        return [index for hex in hexes for index in self._counters.get(hex, ())]

    def _is_known(self, index: int) -> bool:
        unit = self._record.units[index]
        return unit.status == Status.ON_MAP and unit.category in (Category.VEHICLE, Category.TROOP)

    def _strike(self, hexes: Sequence[int], effects: Iterable[Effect]) -> Strike:
        return Strike([self._map.label(hex) for hex in hexes], list(effects), self._drifts())

    def _effect(
        self, index: int, fate: str, odds: str | None = None, chances: tuple[float, float] = (0.0, 0.0)
    ) -> Effect:
        unit = self._record.units[index]
        name = words.called(orders.unit_named(self._view._battle, self._record, index))
        hex = self._map.label(unit.hex if unit.status == Status.ON_MAP else unit.last_seen)
        own = index // MAX_UNITS == self._view._side
        return Effect(name, own, hex, fate, odds, *chances, unit.category == Category.TROOP)

    def _drifts(self) -> bool:
        flow = self._record.flow
        if self._view.decision != "salvo" or flow.salvoes_fired > 0 or not self._board.packed:
            return False
        trials = [_with_die(self._record, die) for die in _FACES]
        for trial in trials:
            on_aimed(self._board, trial)
        return any(trial.flow.landing != flow.landing for trial in trials)

    def _covering(self, hexes: Sequence[int]) -> Strike:
        return self._strike(hexes, (self._effect(index, "covered") for index in self._in(hexes)))

    def _marking(self, rule: Callable[..., None], action: int, mark: int) -> Strike:
        trial = self._trial(())
        trial.flow.salvoes_fired = 1  # So that it does not drift.
        for hex in range(self._map.size):
            trial.marks[hex] &= ~mark
        rule(self._board, trial, action)
        return self._covering([hex for hex in range(self._map.size) if trial.marks[hex] & mark])

    def _shelling(self, salvo: int) -> Strike:
        pattern, probe = duplicate(self._record), Unit()
        pattern.flow.salvo = salvo
        blank_unit(probe, 0, 0)
        probe.status, probe.category, hexes = Status.ON_MAP, Category.VEHICLE, []
        for probe.hex in self._map.within([pattern.flow.landing], _WIDEST_SALVO):
            hexes += [probe.hex] * salvoes._in_pattern(self._board, pattern, probe)
        before, effects = self._trial(hexes), []
        before.flow.salvo = salvo
        for index in self._in(hexes):
            trial = duplicate(before)
            if self._is_known(index):
                shell(self._board, trial, index, Salvo(salvo))
            effects.append(self._logged(before, trial, index))
        return self._strike(hexes, effects)

    def _copperhead(self, index: int) -> Strike:
        hex = self._record.units[index].hex
        before = self._trial([hex])
        chances = _fates(before, index, lambda trial: salvoes._guide_copperhead(self._board, trial, index))
        return Strike([self._map.label(hex)], [self._effect(index, "attacked", None, chances)])

    def _air_attack(self, target: int) -> Strike:
        board, flow = self._board, self._record.flow
        strafes = flow.air_attack == Verb.STRAFE
        length = adjust_run(board, self._record.units[flow.active], air.STRAFED_HEXES) if strafes else 1
        hexes = [target]
        while len(hexes) < length and (ahead := self._map.neighbour(hexes[-1], flow.heading)) != NONE:
            hexes.append(ahead)
        if not self._in(hexes):
            return self._strike(hexes, ())
        before = self._trial(hexes)
        trial = duplicate(before)
        aircraft = trial.units[flow.active]
        aircraft.status, trial.flow.air_target = Status.ON_MAP, target
        for aircraft.hex in filter(self._counters.__contains__, hexes):
            air._attack_hex(board, trial, aircraft)

        def effect(index: int) -> Effect:
            unit, logged = self._record.units[index], self._logged(before, trial, index)
            hides = not (logged.own or unit.spotted) and board.hexes[self._map.hex(logged.hex)].cover
            return (
                self._effect(index, "unspotted") if not adjust_found(board, aircraft, not hides) else logged
            )

        return self._strike(hexes, map(effect, self._in(hexes)))

    def _logged(self, before: Game, trial: Game, index: int) -> Effect:
        """From the attack that the trial's log shows on the unit."""
        if not self._is_known(index):
            return self._effect(index, "unknown")
        for event in trial.events[: trial.event_count]:
            if not event.audience >> UMPIRE & 1 or event.side * MAX_UNITS + event.row != index:
                continue
            if event.what == What.ATTACKED:
                chances = self._chances(before, index, self._results(event.b))
                return self._effect(index, "attacked", COLUMN_NAMES[event.b], chances)
            if event.what == AirEvents.SORTIE_ROLL:
                share = sum(a + b >= event.b for a, b in product(_FACES, _FACES)) / 36
                chances = self._chances(before, index, {Result.X: share})
                return self._effect(index, "attacked", f"{event.b}+ on 2d6", chances)
        return self._effect(index, "spared")

    def _results(self, column: int) -> dict[int, float]:
        """The chance of each `Result` on a column of the table, or from a pool of dice."""
        if column < COLUMNS:
            return {result: n / 6 for result, n in Counter(row[column] for row in self._board.table).items()}
        kill, damage = column_chances(self._board, Category.VEHICLE, column)
        pin = column_chances(self._board, Category.TROOP, column)[1]
        return {Result.X: kill, Result.DP: damage - kill, Result.P: pin - damage}

    def _chances(self, before: Game, index: int, results: dict[int, float]) -> tuple[float, float]:
        def fates(result: int) -> tuple[float, float]:
            return _fates(before, index, lambda trial: apply_result(self._board, trial, index, result))

        weighed = [(share, fates(result)) for result, share in results.items() if result]
        return sum(share * it[0] for share, it in weighed), sum(share * it[1] for share, it in weighed)


def _with_die(record: Game, die: int) -> Game:
    trial = duplicate(record)
    trial.dice.given[0], trial.dice.given_count, trial.event_count = die, 1, 0
    return trial


def _fates(before: Game, index: int, attack: Callable[[Game], None]) -> tuple[float, float]:
    """The chances that the unit is destroyed, and that it is only harmed, over the first die if any."""
    ends = []
    for die in _FACES:
        attack(trial := _with_die(before, die))
        unit, earlier = trial.units[index], before.units[index]
        harmed = any(
            now != then
            for now, then in zip(
                *((it.damaged, it.pinned, it.shown.wound) for it in (unit, earlier)), strict=True
            )
        )
        ends.append("destroyed" if unit.status == Status.DESTROYED else "harmed" * harmed)
        if trial.dice.given_count:
            break
    return ends.count("destroyed") / len(ends), ends.count("harmed") / len(ends)
