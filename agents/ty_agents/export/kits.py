"""A kit: a folder with the compiled engine, some battles and a bot, for JavaScript or for C."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ty_agents.agent import check_battle, name_of
from ty_agents.bots import Bot
from ty_agents.bots.files import open_model
from ty_agents.bots.inputs import hex_neighbours
from ty_agents.loading import BySide, load, names_by_side, needs_process
from ty_env import Commander, charts, render
from ty_env.content import EIGHT, Battle, known_id, load_battle
from ty_env.files import Format, refuse_to_replace, write_atomically
from ty_env.platoons import place_hex
from ty_env.portable import data_files, declarations, libraries
from ty_env.render.geometry import extent
from ty_env.scripts import Delegate, ScriptPlayer, compiled_form, has_pack_features, script_names
from ty_env.terms import SIDES, expand_all, sides_of

MAP_FORMAT = Format("ty-env kit map")
ONNX_RUNTIME = "^1.31.1"
_SOURCES = Path(__file__).parent
_STUBS = ("manifest.d.ts", "records.d.ts")
"""They stand in for generated files while the source is type-checked."""
_LONGEST_NAME = 100
_LOAD = """\
import type {{ Engine, LoadOptions }} from "./types.js";

export * from "./types.js";
export function load(options?: LoadOptions): Promise<Engine<{choice}>>;
"""

Files = dict[str, str | bytes]


def named_battles(
    scenarios: Iterable[str], packs: Sequence[str] = (), options: Mapping[str, Any] | None = None
) -> dict[str, Battle]:
    """By the names that they have in a kit: a shipped one's id, or a file's name without its suffix.

    Raises:
        ValueError: A scenario is unknown or invalid, or two would have one name.
    """
    battles: dict[str, Battle] = {}
    for scenario in expand_all(scenarios):
        battle = load_battle(scenario, packs, options)
        stem = re.sub(r"\.(ya?ml|json)(?=#|$)", "", Path(battle.id).name, flags=re.IGNORECASE)
        name = known_id(scenario) or re.sub(r"[^\w.-]+", "_", stem.replace("#", "."))[:_LONGEST_NAME]
        for taken, other in battles.items():
            if taken.casefold() == name.casefold() and other.data_hash != battle.data_hash:
                raise ValueError(f"{other.id} and {battle.id} would both be called {name!r}; rename one")
        battles[name] = battle
    return battles


def export_kit(
    agent: str | os.PathLike[str],
    out: str | os.PathLike[str],
    target: libraries.Target,
    battles: Mapping[str, Battle],
    overwrite: bool = False,
) -> list[Path]:
    """Write a kit, and return its files. Other files in the folder are left alone.

    Raises:
        ValueError: The agent cannot run without Python or cannot play a battle, or a file exists and differs.
        ModuleNotFoundError: The engine must be compiled, and the linker is not installed.
    """
    if Path(out).is_file():
        raise ValueError(f"{out} is a file, and a kit is a folder; choose another name")
    bot = _portable_agent(agent)
    by_side = dict(zip(SIDES, bot.agents if isinstance(bot, BySide) else (bot, bot), strict=True))
    networks = {
        side: each for side, each in by_side.items() if isinstance(each, Bot) and not compiled_form(each)
    }
    players = _players(by_side)
    files: Files = {"bots.bin": data_files.bots_file(list(players.values()))}
    files |= {_network_file(side, networks): each.model for side, each in networks.items()}
    for name, battle in battles.items():
        check_battle(bot, battle)
        files[f"battles/{name}.bin"] = data_files.battle_file(name, battle)
        files[f"battles/{name}.svg"] = render.terrain_svg(battle.public)
        files[f"battles/{name}.json"] = json.dumps(_map_of(battle.public), separators=(",", ":"))
    files |= {
        file.name: file.read_bytes() for file in (_SOURCES / target).iterdir() if file.name not in _STUBS
    }
    if target == "wasm":
        files |= _package(bot, list(players), networks, battles)
    else:
        files["team_yankee.h"] = declarations.c_header(list(players))
    # The build can take minutes, so a name that is taken is refused before it as well as after.
    _changed(Path(out), files, overwrite)
    packed = any(battle.board.packed for battle in battles.values())
    files[libraries.FILE_NAMES[target]] = libraries.library(target, packed)
    for path, content in _changed(Path(out), files, overwrite).items():
        write_atomically(path, content)
    return [Path(out, name) for name in files]


def _changed(folder: Path, files: Files, overwrite: bool) -> dict[Path, bytes]:
    encoded = {
        folder / name: data.encode() if isinstance(data, str) else data for name, data in files.items()
    }
    changed = {
        path: data for path, data in encoded.items() if not (path.is_file() and path.read_bytes() == data)
    }
    if not overwrite:
        refuse_to_replace(*changed)
    return changed


def _portable_agent(name: str | os.PathLike[str]) -> Any:
    """It is refused by its name, before any of a user's code has run."""
    parts = (names_by_side(name.strip()) or [name.strip()]) if isinstance(name, str) else []
    if any(map(needs_process, parts)):
        raise ValueError(
            f"{name} needs Python; a kit takes a script, champion, a run folder, an .onnx file, or one of "
            "those for each side. Any other agent can play through `team-yankee serve`"
        )
    return load(name)


def _players(by_side: Mapping[str, Any]) -> dict[str, tuple[ScriptPlayer, ScriptPlayer]]:
    """For a network that the host runs, the engine's part is the `doctrine` that it delegates to."""
    us, soviet = (
        compiled_form(agent) or Delegate(agent.delegate, not has_pack_features(agent.metadata.features))
        for agent in by_side.values()
    )
    commander = ScriptPlayer("doctrine")
    commander.seat = Commander().seat
    scripts = {"commander": commander} | {name: ScriptPlayer(name) for name in script_names()}
    return {"bot": (us, soviet)} | {name: (player, player) for name, player in scripts.items()}


def _network_file(side: str, networks: Mapping[str, Bot]) -> str:
    shared = len(networks) == len(SIDES) and len({bot.model for bot in networks.values()}) == 1
    return "bot.onnx" if shared else f"bot.{side}.onnx"


def _places(battle: Battle) -> dict[str, str]:
    return {
        place.name: battle.map.label(place_hex(battle, place.name)) for place in battle.map.places.values()
    }


def _map_of(battle: Battle) -> dict[str, Any]:
    """What goes with the picture."""
    ground, (width, height) = battle.map, extent(battle.map)
    hexes = {
        label: {"x": x, "y": y, "terrain": charts.terrain_name(battle, hex), "level": ground.level[hex]}
        for hex, (label, (x, y)) in enumerate(render.hex_centres(battle).items())
    }
    sizes = {"width": width, "height": height, "columns": ground.width, "rows": ground.height}
    words = {"title": battle.title, "goal": battle.goal, "places": _places(battle)}
    return {**MAP_FORMAT.heading(), **words, **sizes, "hexes": hexes, "types": charts.unit_factors(battle)}


def _battle_entry(name: str, battle: Battle, networks: Iterable[Bot]) -> dict[str, Any]:
    layouts = [
        bot.metadata.layout or {}
        for bot in networks
        if any(each.name == "hex_neighbours" for each in open_model(bot.model)[0].get_inputs())
    ]
    grids = {(each.get("height", battle.map.height), each.get("width", battle.map.width)) for each in layouts}
    return {
        "title": battle.title,
        "goal": battle.public.goal,
        "number": EIGHT.index(name) + 1 if name in EIGHT else None,
        "turns": battle.board.turns,
        "attacker": SIDES[battle.board.attacker],
        "packs": battle.packs,
        "places": _places(battle.public),
        "columns": battle.map.width,
        "rows": battle.map.height,
        "dataHash": battle.data_hash,
        "neighbours": {f"{h}x{w}": hex_neighbours(h, w).ravel().tolist() for h, w in sorted(grids)},
    }


def _package(
    bot: Any, players: list[str], networks: Mapping[str, Bot], battles: Mapping[str, Battle]
) -> Files:
    """Each address is written out, as bundlers need, and only a kit that needs ONNX Runtime names it."""
    models = {side: _network_file(side, networks) for side in networks}
    names = [f"battles/{name}.{suffix}" for name in battles for suffix in ("bin", "svg", "json")]
    names += ["bots.bin", libraries.FILE_NAMES["wasm"], *sorted(set(models.values()))]
    urls = "".join(f"  {json.dumps(n)}: new URL({json.dumps(f'./{n}')}, import.meta.url),\n" for n in names)
    constants = {
        "bot": {"name": name_of(bot), "sides": sides_of(bot), "networks": models},
        "players": players,
        "battles": {name: _battle_entry(name, each, networks.values()) for name, each in battles.items()},
        "layouts": declarations.record_table(),
    }
    runtime = '() => import("onnxruntime-web")' if networks else "null"
    manifest = [
        "// `team-yankee export` wrote this file.",
        f"export const files = {{\n{urls}}};",
        f"export const onnxRuntime = {runtime};",
        *(f"export const {name} = JSON.parse({json.dumps(json.dumps(v))});" for name, v in constants.items()),
    ]
    package = {
        "name": "team-yankee-kit",
        "version": version("ty-env"),
        "description": "The rules of the wargame Team Yankee, with battles and a bot",
        "license": "MIT",
        "type": "module",
        "main": "index.js",
        "types": "index.d.ts",
        "engines": {"node": ">=20.16"},
        **({"dependencies": {"onnxruntime-web": ONNX_RUNTIME}} if networks else {}),
    }
    return {
        "manifest.js": "\n".join(manifest) + "\n",
        "records.d.ts": declarations.typescript_types(),
        "index.d.ts": _LOAD.format(choice="Promise<number>" if networks else "number"),
        "package.json": json.dumps(package, indent=2) + "\n",
    }
