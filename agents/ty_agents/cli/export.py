"""`team-yankee export`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ty_agents.cli import options as shared

_AGENT = "champion, a run folder or an .onnx file. A kit also takes a script, or us=A,soviet=B."
_OUT = "An .onnx file, with test vectors beside it; or the folder of a kit."
_FORMAT = "onnx is the network alone. wasm and c are kits: the rules, battles and bot, with no Python."


def export(
    agent: Annotated[str, Argument(metavar="AGENT", help=_AGENT)],
    out: Annotated[Path, Option(metavar="PATH", help=_OUT, show_default=False)],
    format: Annotated[Literal["onnx", "wasm", "c"], Option(case_sensitive=False, help=_FORMAT)] = "onnx",
    scenario: shared.Scenarios = None,
    pack: shared.Packs = None,
    option: shared.Options = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace files that exist and differ.")] = False,
) -> None:
    """Write an agent as one ONNX file, or as a kit for JavaScript or C."""
    if format == "onnx":
        from ty_agents.export import export as write

        if scenario or pack or option:
            raise ValueError("--scenario, --pack and --option choose a kit's battles; add --format wasm or c")
        for file in write(agent, out, overwrite):
            print(f"Wrote {file} ({file.stat().st_size / 1000:,.0f} kB)")
        return
    from ty_agents.export.kits import export_kit, named_battles

    battles = named_battles(scenario or ["all"], pack or (), shared.parsed_options(option))
    size = sum(file.stat().st_size for file in export_kit(agent, out, format, battles, overwrite))
    print(f"Wrote {out} ({size / 1e6:.1f} MB), with {', '.join(battles)}. Its README.md shows how to start.")
