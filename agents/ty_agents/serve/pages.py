"""The static files, and the pages made from them."""

from pathlib import Path

from fastapi import FastAPI
from starlette.responses import HTMLResponse, Response

from ty_agents.serve.http.guards import HttpError
from ty_env import charts

STATIC = Path(__file__).with_name("static")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def source(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def map_page(head: str) -> str:
    """The map and its panels, with these styles and scripts."""
    return source("table.html").replace("<!-- head -->", head)


def served_map_page(script: str) -> HTMLResponse:
    links = [
        '<link rel="icon" href="/static/icon.svg">',
        *(f'<link rel="stylesheet" href="/static/{name}.css">' for name in ("base", "table", "map")),
        f'<script type="module" src="/static/{script}"></script>',
    ]
    return HTMLResponse(map_page("\n".join(links)))


def add_static(app: FastAPI) -> None:
    kinds = {file.name: _TYPES[file.suffix] for file in STATIC.iterdir() if file.suffix in _TYPES}

    # It does not wait for the worker, so it answers while the engine compiles there.
    app.get("/api/engine")(lambda: {"compiling": charts.engine_is_loading()})

    @app.get("/static/{name}")
    def static(name: str) -> Response:
        if name not in kinds:
            raise HttpError(404, "there is no such file")
        return Response(source(name), media_type=kinds[name])
