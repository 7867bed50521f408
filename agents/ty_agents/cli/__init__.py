"""The `team-yankee` command. Each command's module imports what is heavy only when it runs."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

import typer

from ty_agents.cli import battles, browser, compare, evaluate, exploit, export, protocol, tournament, train

_COMMANDS: list[Callable[..., None]] = [
    train.train,
    evaluate.evaluate,
    compare.compare,
    tournament.tournament,
    exploit.exploit,
    export.export,
    protocol.bot,
    protocol.advise,
    browser.serve,
    browser.play,
    browser.replay,
    battles.scenarios,
    battles.show,
    battles.validate,
    battles.odds,
    protocol.schema,
]
_EXTRAS = {
    "train": "matplotlib onnx onnxscript safetensors sb3_contrib stable_baselines3 tensorboard torch",
    "web": "fastapi uvicorn",
    "window": "pygame",
    "ray": "ray",
    "kit": "ziglang",
}


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    _run(application(), arguments, "team-yankee")


def application() -> typer.Typer:
    app = _empty_application()
    app.callback(help="Team Yankee: train, rate and export agents for the 1987 hex wargame.")(lambda: None)
    for command in _COMMANDS:
        app.command()(command)
    return app


def run_as_script(name: str) -> NoReturn:
    """One command as a program of its own."""
    app = _empty_application()
    app.command()(next(command for command in _COMMANDS if command.__name__ == name))
    _run(app, None, f"python {name}.py")


def _empty_application() -> typer.Typer:
    return typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def _run(app: typer.Typer, arguments: Sequence[str] | None, program: str) -> NoReturn:
    """Bad input, which is a ValueError or an OSError, ends with one message and exit code 2."""
    try:
        app(arguments, prog_name=program)
    except (ValueError, OSError, ModuleNotFoundError) as error:
        message = _explained(error)
        if message is None or os.environ.get("TY_ENV_DEBUG"):
            raise
        print(f"Error: {message}", file=sys.stderr)
        sys.exit(2)
    sys.exit(0)


def _explained(error: Exception) -> str | None:
    if isinstance(error, ModuleNotFoundError):
        module = (error.name or "").partition(".")[0]
        extra = next((extra for extra, modules in _EXTRAS.items() if module in modules.split()), None)
        return extra and f"this needs {module}, from an extra: pip install 'ty-env[{extra}]'"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
