"""The rules in force and the unit values, in words. Each figure is read from the engine or the board."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ty_env.content import Battle, pack_options
from ty_env.engine.records.blanks import blank_flow, blank_unit
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import COLUMNS, NONE, Category, Fog, Result, Salvo, Terrain, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat import odds, salvoes
from ty_env.engine.rules.combat.air import PASSES
from ty_env.engine.rules.combat.chances import column_chances
from ty_env.engine.rules.combat.targets import restricted_weapons
from ty_env.engine.rules.command import COMMAND_RADIUS, RALLY_RADIUS
from ty_env.engine.rules.moving.hazards import shelling_column
from ty_env.engine.rules.moving.routes import POINT, step_cost
from ty_env.engine.rules.moving.stacking import VEHICLE_LIMIT
from ty_env.engine.rules.sight import NIGHT_SIGHT
from ty_env.shots import COLUMN_NAMES, FARTHEST
from ty_env.text.battle_info import battle_info
from ty_env.text.places import terrain_name

_CLAUSE_IDS = re.compile(r"^(?:[A-Z]+-\d+(?:, | to )?)+: | \([A-Z]+-?\d+\)")
_FOG = {
    Fog.TABLE: "You see where every enemy counter is, but not what it is until it moves, fires or is spotted",
    Fog.DOUBLE_BLIND: "You see only the enemies that you have spotted, and where others were last seen",
    Fog.NONE: "You see every enemy unit",
}
_TRAITS = {
    "carrier": "carries a troop",
    "thermal": "thermal sights",
    "observer": "observes for artillery",
    "hull_down": f"+{odds.COVER_BONUS} defense hull down",
    "anti_air": "anti-aircraft",
    "bridgelayer": "lays a bridge",
    "roller": "clears mines",
    "reactive": "reactive armour",
}


def unit_values(battle: Battle, kinds: Iterable[int]) -> Iterator[str]:
    """A line for each of these unit types."""
    yield 'Attacks are by day, as strength/range: "8/5 4/10" is 8 up to 5 hexes, then 4 up to 10.'
    for index in kinds:
        kind = battle.board.kinds[index]
        if kind.category != Category.DUMMY:
            yield f"- {battle.kind_names[index]}: {', '.join(_values(battle.board, kind))}"


def _values(board: Board, kind: Kind) -> Iterator[str]:
    if kind.category != Category.VEHICLE:
        yield Category(kind.category).name.lower()
    if kind.category == Category.AIRCRAFT:
        yield f"strafes {kind.strafe}, bombs vehicles {kind.bomb_vehicles} and troops {kind.bomb_troops}"
        yield from [f"{PASSES} passes"] * (not board.packs.air_points)
        return
    at_vehicles, at_troops = (
        _bands(board, kind, Weapon.GUN, each) for each in (Category.VEHICLE, Category.TROOP)
    )
    yield from [f"gun {at_vehicles}"] * bool(at_vehicles)
    yield from [f"gun at troops {at_troops}"] * (at_troops != at_vehicles)
    if missile := _bands(board, kind, Weapon.MISSILE, Category.VEHICLE):
        limit = kind.missile_limit * board.options.limited_ammo
        yield f"missile {missile}" + f" ({limit} shots)" * bool(limit)
    if kind.category != Category.HELICOPTER:
        yield f"defense {kind.defense}" + f" (flank {odds.flank_defense(kind)})" * (not kind.category)
        yield f"move {kind.movement}"
    if restricted := restricted_weapons(kind):
        yield "moves or fires" + " its missile" * (restricted == 1 << Weapon.MISSILE)
    yield from (words for trait, words in _TRAITS.items() if getattr(kind, trait))


def _bands(board: Board, firer: Kind, weapon: int, category: Category) -> str:
    """A weapon's strength at each range, against a plain target of this category in the open."""
    target = Kind()
    target.category = category
    ranges = range(1, min(max(4 * firer.gun_range, firer.missile_range), FARTHEST) + 1)

    def strength(hexes: int) -> int:
        attack = odds.attack_strength(board, firer, weapon, target, hexes, Terrain.CLEAR)
        return attack << odds.halvings_of(board, firer, weapon, target, hexes)

    bands = [(attack, max(hexes)) for attack, hexes in groupby(ranges, strength)]
    while bands and not bands[-1][0]:
        bands.pop()
    return " ".join(f"{attack / odds.WHOLE:g}/{hexes}" for attack, hexes in bands)


def combat_table(board: Board) -> Iterator[str]:
    """The table, or the chances of the dice pools that replace it."""
    if board.packs.dice_pool:
        yield "Attack against defense picks a pool of dice. Typical chances to destroy and to harm a vehicle:"
        chances = (column_chances(board, Category.VEHICLE, column) for column in range(COLUMNS))
        pairs = zip(COLUMN_NAMES, chances, strict=False)
        yield "; ".join(f"{name} {kill:.0%} {harm:.0%}" for name, (kill, harm) in pairs)
    else:
        weakest = "is rolled there" if board.options.weak_shots else "is not allowed"
        yield f"Attack over defense is rounded down to a column. A shot below the first {weakest}."
        yield "die " + " ".join(COLUMN_NAMES[:COLUMNS])
        for die, results in enumerate(board.table, 1):
            yield f"{die}   " + " ".join(f"{Result(each).name if each else '-':3}" for each in results)
    yield from ["A direct attack must first hit, which lowers these chances."] * board.packs.to_hit_roll
    yield "X destroys, D damages a vehicle, P pins a troop. A damaged or pinned unit cannot move and fires at"
    yield "half strength, and a second such result destroys it. Pins wear off, and damage does not."


def rules(battle: Battle, side: int) -> Iterator[str]:
    """The base rules that matter to a commander, and then each optional rule that is on."""
    yield from base_rules(battle, side)
    yield from _optional_rules(battle)


def base_rules(battle: Battle, side: int) -> Iterator[str]:
    """The rules that matter to a commander, with this battle's figures."""
    board, game = battle.board, Game()
    blank_flow(game.flow)
    yield (
        "- In a turn each side may fire, then move, then fire with units that have not fired. The side with "
        "the initiative picks who goes first."
    )
    yield f"- Movement points per hex: {_costs(battle, game, side)}."
    yield f"- A hex holds {VEHICLE_LIMIT} vehicles of each side."
    yield (
        f"- Cover (woods, town) or an entrenchment adds {odds.COVER_BONUS} to defense. Missiles are halved "
        "into woods. Cover, wrecks and higher ground block sight."
    )
    if board.options.concealment:
        yield "- Cover conceals a unit until it fires, leaves it or has an enemy next to it."
    yield "- Only spotted units can be shot. A unit that stood still is in position, and may shoot at movers."
    yield f"- {_FOG[board.options.fog]}."
    yield from _night(battle)
    if any(army.secret_force or army.guesses[0].batteries for army in board.armies):
        yield f"- {_artillery(battle, game)}"
    if board.options.command_control:
        yield f"- A unit more than {COMMAND_RADIUS} hexes from every leader may fail to move."
    if any(army.company_morale for army in board.armies):
        yield f"- A company that loses its commander moves only within {RALLY_RADIUS} of the battalion's."
    if any(army.secret_force or army.guesses[0].breaking for army in board.armies):
        yield (
            "- Dead leaders cost morale points. A side that hesitates gives up the initiative, and one that "
            "breaks leaves the field."
        )


def _costs(battle: Battle, game: Game, side: int) -> str:
    """What the side's usual tank pays for a step into each kind of ground on this map."""
    map, board, tank = battle.map, battle.board, Unit()
    blank_unit(tank, side, 0)
    tank.kind, tank.category = max(board.armies[side].typical[0], 0), Category.VEHICLE
    steps: dict[str, tuple[int, int]] = {}
    for hex, neighbours in enumerate(map.neighbours):
        for direction, beyond in enumerate(neighbours):
            hexside = (min(hex, beyond), max(hex, beyond))
            if beyond == NONE or hexside in map.wadis or hexside in map.cliffs:
                continue
            ground = Terrain(map.terrain[beyond]).name.lower()
            if route := "road" if map.roads[hex] >> direction & 1 else "trail" * map.is_routed(hex, beyond):
                ground = "bridge" if ground == "river" else route
            steps.setdefault(ground, (hex, direction))
    costs = {ground: step_cost(board, game, tank, *step) / POINT for ground, step in sorted(steps.items())}
    return ", ".join(f"{ground} {cost:g}" for ground, cost in costs.items())


def _night(battle: Battle) -> Iterator[str]:
    dark = [turn for turn in range(1, battle.board.turns + 1) if battle_info(battle).dark[turn]]
    if dark:
        runs = [[turn for _, turn in run] for _, run in groupby(enumerate(dark), lambda at: at[1] - at[0])]
        when = " and ".join(f"{run[0]} to {run[-1]}" for run in runs)
        effect = f" Sight ends at {NIGHT_SIGHT} hexes, and fire without thermal sights is halved."
        yield f"- It is night in turns {when}." + effect * (not battle.board.packs.night_vision)


def _artillery(battle: Battle, game: Game) -> str:
    board, map = battle.board, battle.map
    lands = "after the side's last attacks" if board.packs.artillery_timing else "as the turn ends"
    hexes = {terrain_name(map, hex): hex for hex in range(map.size) if map.terrain[hex] != Terrain.RIVER}

    def columns(salvo: Salvo, hex: int) -> str:
        both = (shelling_column(board, game, at, hex, salvo) for at in (Category.VEHICLE, Category.TROOP))
        return "/".join("none" if column == NONE else COLUMN_NAMES[column] for column in both)

    effects = "; ".join(
        f"{salvo.name} "
        + ", ".join(f"{ground} {columns(salvo, hex)}" for ground, hex in sorted(hexes.items()))
        for salvo in (Salvo.HE, Salvo.ICMDP)
    )
    return (
        f"Each battery fires up to {salvoes.MISSION_SALVOES} salvoes a turn at a hex that a leader or "
        f"observer sees as the turn starts. They land {lands}. Odds on vehicles/troops: {effects}."
    )


def _optional_rules(battle: Battle) -> Iterator[str]:
    chosen = {
        name: about for name, about in pack_options().items() if battle.options[name] != about["values"][0]
    }
    if chosen:
        yield "These optional rules are on, and override what is said above:"
    for name, about in chosen.items():
        value = "" if battle.options[name] is True else f" = {battle.options[name]}"
        yield f"- {name}{value}: {_CLAUSE_IDS.sub('', about['note'])}"
