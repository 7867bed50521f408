"""`team-yankee scenarios`, `show`, `validate` and `odds`."""

import dataclasses
import io
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from ty_agents.cli import options as shared
from ty_agents.cli.output import SIDE_NAMES, print_json, print_table


def scenarios(as_json: shared.AsJson = False) -> None:
    """List the shipped scenarios and their variants."""
    from ty_env import content

    listed = [content.summary(id) for id in content.scenarios()]
    if as_json:
        print_json(listed)
        return
    rows = [
        [
            content.EIGHT.index(each["id"]) + 1 if each["id"] in content.EIGHT else "",
            each["id"],
            SIDE_NAMES[each["attacker"]],
            each["turns"],
            f"{each['width']}x{each['height']}",
            *(side.get("counters", "secret") for side in each["sides"].values()),
        ]
        for each in listed
    ]
    print_table(["", "id", "attacker", "turns", "map", "US units", "Soviet units"], rows, left=3)
    print(
        "\nAlso generated.small.N, generated.medium.N and generated.large.N, or the path of a scenario file."
    )


def show(
    scenario: Annotated[
        str, Argument(metavar="SCENARIO", help="An id, 1-8, generated.SIZE.NUMBER or a file.")
    ],
    out: Annotated[Path | None, Option(metavar="FILE", help="Draw the map in an .svg or .png file.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace that file if it exists.")] = False,
    secrets: Annotated[
        bool, Option("--secrets", help="Also list forces that were bought in secret.")
    ] = False,
    pack: shared.Packs = None,
    option: shared.Options = None,
    as_json: shared.AsJson = False,
) -> None:
    """Show a scenario's map, goal and forces."""
    from ty_env import content, render
    from ty_env.files import refuse_to_replace

    if out and not overwrite:
        refuse_to_replace(out)
    battle = content.load_battle(scenario, pack or (), shared.parsed_options(option))
    terms = content.summary(battle, secrets=secrets)
    if out:
        _draw(battle, out)
    if as_json:
        print_json(terms)
        return
    print(f"{terms['title']}\n{terms['goal']}" if out else render.text(None, battle).rstrip())
    for name, side in terms["sides"].items():
        role = "attacks" if name == terms["attacker"] else "defends"
        print(f"\n{SIDE_NAMES[name]} ({role}, {side['edge']} edge)")
        print("\n".join(f"  {line}" for line in _forces(side)))


def _draw(battle: Any, path: Path) -> None:
    from PIL import Image

    from ty_env import render
    from ty_env.files import write_atomically

    if path.suffix.lower() == ".svg":
        write_atomically(path, render.svg(None, battle))
    elif path.suffix.lower() == ".png":
        Image.fromarray(render.pixels(None, battle)).save(picture := io.BytesIO(), "PNG")
        write_atomically(path, picture.getvalue())
    else:
        raise ValueError(f"{path}: a picture's name ends in .svg or .png")
    print(f"Wrote {path}", file=sys.stderr)


def _forces(side: Mapping[str, Any]) -> Iterator[str]:
    if "forces" not in side:
        yield "bought in secret; --secrets lists it"
        return
    if "mission" in side:
        yield "mission: {mission}; {quality} troops for {cost:g} of {budget} points".format(**side)
    for force in side["forces"]:
        units = ", ".join(f"{len(ids)} {kind}" for kind, ids in force["units"].items())
        drawn = f"; draws {force['draw']} lots" if force["draw"] else ""
        yield f"{force['name']}: {units}; {force['start']}{drawn}"
    if artillery := side["artillery"]:
        yield f"artillery: batteries {artillery['batteries']}; salvoes {_listed(artillery['salvoes'])}"
    for key in ("works", "leaders", "morale"):
        if side[key]:
            yield f"{key}: {_listed(side[key])}"


def _listed(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{key} {value}" for key, value in values.items() if value)


def validate(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="YAML or JSON. A unit or combat table may also be CSV.")
    ],
) -> None:
    """Check scenario, map, unit, combat table, force or recipe files."""
    from ty_env.content import validation

    faults = 0
    for file in files:
        try:
            print(
                f"{file}: valid {_recipe(file) if validation.is_recipe(file) else validation.validate(file)}"
            )
        except ValueError as error:
            named = str(error).startswith(str(file))
            print(f"Error: {error}" if named else f"Error: {file}: {error}", file=sys.stderr)
            faults += 1
    if faults:
        raise Exit(2)


def _recipe(file: Path) -> str:
    from ty_agents.learn.collect.scenario_mix import scenario_groups
    from ty_agents.learn.recipe import read_recipe

    recipe = read_recipe(file)
    budget = f"{recipe.minutes:g} minutes" if recipe.steps is None else f"{recipe.steps:,} steps"
    stages = ", ".join(stage.kind for stage in recipe.stages)
    said = f"recipe: {budget} on {', '.join(recipe.scenarios)}; stages {stages}"
    try:
        from ty_agents.learn.training import check
    except ImportError:
        scenario_groups(recipe)
        return f"{said} (its opponents and device are checked only with the train extra)"
    check(recipe, file)
    return said


def odds(
    firer: Annotated[str, Argument(metavar="FIRER", help="A unit type, such as M1.")],
    target: Annotated[str, Argument(metavar="TARGET", help="A unit type, such as T-72.")],
    distance: Annotated[
        int | None, Option(metavar="HEXES", help="The range. By default, every range at which it can fire.")
    ] = None,
    weapon: Annotated[str, Option(metavar="gun|missile", help="The weapon that fires.")] = "gun",
    terrain: Annotated[
        str, Option(metavar="NAME", help="The target's terrain: clear, woods, town, river or entrenched.")
    ] = "clear",
    flank: Annotated[bool, Option("--flank", help="Strike the target's flank.")] = False,
    night: Annotated[bool, Option("--night", help="Fire at night.")] = False,
    pack: shared.Packs = None,
    option: shared.Options = None,
    as_json: shared.AsJson = False,
) -> None:
    """Give the odds of one shot."""
    import ty_env

    rules: dict[str, Any] = {"packs": pack or (), "options": shared.parsed_options(option)}
    found = {
        hexes: ty_env.odds(firer, target, hexes, weapon, terrain, flank, night, **rules)
        for hexes in (range(100) if distance is None else [distance])
    }
    shots = [{"distance": hexes, **dataclasses.asdict(shot)} for hexes, shot in found.items() if shot]
    if as_json:
        print_json(shots if distance is None else next(iter(shots), None))
    elif shots:
        print_table(["hexes", "column", "destroy", "damage or pin"], _bands(shots), left=2)
    else:
        print("No shot is legal.")


def _bands(shots: list[dict[str, Any]]) -> Iterator[list[str]]:
    """One row for each run of distances with the same odds."""
    start = shots[0]["distance"]
    for shot, following in zip(shots, [*shots[1:], None], strict=True):
        end = shot["distance"]
        if following != shot | {"distance": end + 1}:
            span = f"{start}-{end}" if end > start else str(end)
            yield [span, shot["column"], f"{shot['destroy']:.0%}", f"{shot['damage']:.0%}"]
            start = following and following["distance"]
