"""A scenario's artillery park, mines and prepared positions, and the map's wadis and cliffs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field, model_validator

from ty_env.content.field_types import SIDES, Count, Name, Positive, Stock, Zone
from ty_env.engine.packs.support.records import (
    ILLUMINATION,
    MAX_CALIBRES,
    MOST_MINES,
    MOST_SHELLS,
    SHELL_TYPES,
    Calibre,
)
from ty_env.engine.records.codes import MAX_BATTERIES, SOVIET, US, Mark, Salvo, Work
from ty_env.files import Schema, Whole

if TYPE_CHECKING:
    from ty_env.content.compile.battle_records import Builder

MOST_DUMMIES = 30
USUAL_LIGHT = {US: (5, 2), SOVIET: (3, 1)}
"""FF-13: the radius and turns of the 155 mm and the 122 mm, for batteries of no stated calibre."""
MORTAR_HE, MORTAR_SMOKE = 20, 2
"""Salvoes for each mortar."""


class Shells(Schema):
    """One calibre's stock of each type of salvo."""

    he: Stock = 0
    """High explosive."""
    icm: Stock = 0
    """Bomblets that attack troops as ICMDP does, and vehicles as HE does."""
    dpicm: Stock = 0
    """The base game's ICMDP. A calibre has this or `icm`, but not both."""
    smoke: Stock = 0
    """Smoke."""
    fascam: Stock = 0
    """Mines."""
    chemical: Stock = 0
    """Gas."""
    copperhead: Stock = 0
    """Guided shells."""
    illumination: Stock = 0
    """Shells that light the ground at night (FF-13)."""

    @model_validator(mode="after")
    def _one_bomblet(self) -> Self:
        if self.icm and self.dpicm:
            raise ValueError("a calibre has icm or dpicm, not both; remove one")
        return self

    def by_type(self) -> list[int]:
        rest = self.smoke, self.fascam, self.chemical, self.copperhead, self.illumination
        return [self.he, self.icm + self.dpicm, *rest]


class Guns(Schema):
    """The batteries of one calibre (FEW-18)."""

    salvoes: Shells
    """The calibre's stock."""
    batteries: Positive = Field(default=1, le=MAX_BATTERIES)
    """The missions that it may fire in a turn. A side plots at most 8 in all."""
    rate: Positive = Field(default=3, le=3)
    """The most salvoes in a mission."""
    shift: Annotated[Whole, Field(ge=-3, le=3)] = 0
    """The columns added to its odds."""
    attack: Count = Field(default=0)
    """If set, its HE attacks each unit's defense with this strength, instead of at fixed odds."""
    radius: Count = Field(default=0, le=2)
    """The radius of its HE, in hexes."""
    light: Positive = Field(default=3, le=5)
    """The radius of its illumination, in hexes."""
    light_turns: Positive = Field(default=1, le=2)
    """The turns for which its illumination lasts."""
    day_only: bool = False
    """It cannot fire in the dark."""
    unerring: bool = False
    """Its missions never drift."""


class Mines(Schema):
    """A side's minefields, beyond those under `works` (FEW-36)."""

    open: Count = 0
    """The number of visible minefields."""
    hidden: Count = 0
    """The number of hidden minefields."""
    dummies: Count = Field(default=0, le=MOST_DUMMIES)
    """The number of dummy minefields. They look like the side's open ones, or like its hidden ones if it has
    no others."""
    saved: Count = 0
    """The number of minefields kept for troops to lay during the battle."""
    line: Zone | None = None
    """A zone that starts mined, as both sides know."""


class ScenarioKeys(Schema):
    gas_used: bool = False
    """Gas is in effect from the start (FEW-9)."""


class SideKeys(Schema):
    park: dict[Name, Guns] = Field(default={}, max_length=MAX_CALIBRES - 1)
    """The side's calibres, under any names (FEW-18). It replaces `artillery`."""
    mines: Mines = Mines()
    """The side's real, dummy and saved minefields (FEW-36)."""
    improved_positions: Zone | None = None
    """A zone of entrenchments that the enemy may shell with no observer (FEW-20)."""
    dug_in: bool = False
    """The hexes in which the side sets up are entrenched (FEW-20)."""
    unobserved_fire: bool = True
    """With `false`, the side needs an observer even against improved positions (FEW-20)."""
    gas_first: bool = False
    """The US may be the first to use gas (FEW-9)."""


def fill(build: Builder) -> None:
    _fill_barriers(build)
    build.game.flow.chemical = build.scenario.gas_used
    for side, deployment in enumerate(build.sides):
        terms = build.board.armies[side].terms
        terms.gas_waits = side == US and not deployment.spec.gas_first
        terms.entrenches = deployment.spec.dug_in
        _fill_artillery(build, side)
        _fill_mines(build, side)
        _fill_positions(build, side)


def _fill_barriers(build: Builder) -> None:
    ground, terms = build.sources.map, build.board.terms
    for hexsides, bits in ((ground.wadis, terms.wadis), (ground.cliffs, terms.cliffs)):
        for pair in hexsides:
            for hex, other in (pair, pair[::-1]):
                bits[hex] |= (not ground.is_routed(hex, other)) << ground.neighbours[hex].index(other)


def _calibre(guns: Guns) -> Calibre:
    calibre = Calibre()
    for name, value in guns.model_dump(exclude={"salvoes"}).items():
        setattr(calibre, name, value)
    for shell, salvoes in enumerate(guns.salvoes.by_type()):
        calibre.stock[shell] = salvoes
    calibre.limit, calibre.plain_icm = SHELL_TYPES * MOST_SHELLS, guns.salvoes.icm > 0
    return calibre


def _usual_calibre(build: Builder, side: int) -> Calibre:
    """The side's plain batteries. The board is public, so for a bought force it sets no limits."""
    orders, bought = build.game.sides[side].orders, build.board.armies[side].secret_force
    calibre = _calibre(Guns(salvoes=Shells()))
    calibre.light, calibre.light_turns = USUAL_LIGHT[side]
    calibre.lights_with_he = True
    calibre.batteries = MAX_BATTERIES if bought else orders.batteries
    calibre.limit = calibre.limit if bought else orders.salvoes
    for salvo in Salvo:
        calibre.stock[salvo] = MOST_SHELLS if bought else min(orders.stock[salvo], MOST_SHELLS)
    return calibre


def _mortars(build: Builder, side: int) -> list[Calibre]:
    """FEW-16."""
    army = build.board.armies[side]
    kinds = [build.board.kinds[unit.kind] for unit in army.pool[: army.pool_size] if unit.kind >= 0]
    tubes = sum(kind.gear.mortar_range > 0 for kind in kinds)
    if not (tubes and build.board.packs.onmap_mortars):
        return []
    shells = Shells(he=min(MORTAR_HE * tubes, MOST_SHELLS), smoke=MORTAR_SMOKE * tubes)
    calibre = _calibre(Guns(salvoes=shells, batteries=min(tubes, MAX_BATTERIES), shift=-1))
    calibre.on_map = True
    return [calibre]


def _supply(build: Builder, side: int, calibres: list[Calibre]) -> None:
    """Add to the side's totals, by which the base rules plot and fire."""
    for orders in (build.game.sides[side].orders, build.board.armies[side].guesses[0]):
        for calibre in calibres:
            orders.batteries = min(orders.batteries + calibre.batteries, MAX_BATTERIES)
            orders.salvoes += sum(calibre.stock[:ILLUMINATION])
            for salvo in Salvo:
                orders.stock[salvo] += calibre.stock[salvo]


def _fill_artillery(build: Builder, side: int) -> None:
    deployment, terms = build.sides[side], build.board.armies[side].terms
    if deployment.spec.park and deployment.spec.artillery:
        raise deployment.oob.fault("takes the place of `artillery`; remove one of the two", "park")
    calibres = [_calibre(guns) for guns in deployment.spec.park.values()]
    terms.leaders_lase = any(calibre.stock[Salvo.COPPERHEAD] for calibre in calibres)
    _supply(build, side, calibres)
    if not (calibres and build.board.packs.artillery_park):
        calibres = [_usual_calibre(build, side)]
    mortars = [] if build.board.armies[side].secret_force else _mortars(build, side)
    _supply(build, side, mortars)
    for number, calibre in enumerate(calibres + mortars):
        terms.calibres[number] = calibre


def _fill_mines(build: Builder, side: int) -> None:
    """FEW-36. Dummies are placed like the side's open fields or, if it has none, like its hidden ones."""
    deployment, army = build.sides[side], build.board.armies[side]
    mines, orders = deployment.spec.mines, build.game.sides[side].orders
    if build.board.packs.mine_warfare:
        army.terms.dummy_mines, army.terms.saved_mines = mines.dummies, mines.saved
    more = {Work.MINEFIELD: mines.open, Work.HIDDEN_MINEFIELD: mines.hidden}
    opened, hidden = (orders.works[work] + number for work, number in more.items())
    more[Work.HIDDEN_MINEFIELD if hidden and not opened else Work.MINEFIELD] += army.terms.dummy_mines
    fields, room = opened + hidden + army.terms.dummy_mines, min(len(deployment.own), MOST_MINES)
    if any(more.values()) and fields > room:
        raise deployment.oob.fault(f"there is room for {room} minefields, not {fields}; use fewer", "mines")
    for work, number in more.items():
        orders.works[work] += number
        army.guesses[0].works[work] += number
    for hex in build.zones.read(mines.line, (SIDES[side], "mines", "line")) if mines.line else ():
        build.game.marks[hex] |= Mark.MINE
        build.board.terms.mine_line[hex] = True


def _fill_positions(build: Builder, side: int) -> None:
    """FEW-20."""
    zone, enemy = build.sides[side].spec.improved_positions, 1 - side
    known = build.board.packs.improved_positions and build.sides[enemy].spec.unobserved_fire
    for hex in build.zones.read(zone, (SIDES[side], "improved_positions")) if zone else ():
        build.game.marks[hex] |= Mark.ENTRENCHMENT
        build.board.terms.registered[hex] |= known << enemy
        build.board.armies[enemy].terms.registers = known
