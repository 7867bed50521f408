"""`team-yankee export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def export(
    agent: Annotated[str, Argument(metavar="AGENT", help="champion, a run folder or an .onnx file.")],
    out: Annotated[Path, Option(metavar="FILE.onnx", help="Test vectors go beside it.", show_default=False)],
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the file and its vectors.")] = False,
) -> None:
    """Write a trained agent as one ONNX file, with test vectors."""
    from ty_agents.export import export as write

    for file in write(agent, out, overwrite):
        print(f"Wrote {file} ({file.stat().st_size / 1000:,.0f} kB)")
