"""What every server here refuses, and the headers that it always sends."""

import asyncio
import functools
import inspect
import ipaddress
import queue
import re
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ty_agents.processes import fulfil

T = TypeVar("T")
LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_LONGEST_MESSAGE = 1000


class _Worker:
    """Unlike a ThreadPoolExecutor's thread, this one does not hold up the program's exit when it is stuck."""

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = queue.SimpleQueue()
        threading.Thread(target=self._run, name="ty-game", daemon=True).start()

    def submit(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        future = Future[T]()
        self._jobs.put((future, functools.partial(work, *arguments, **named)))
        return future

    def _run(self) -> None:
        while True:
            fulfil(*self._jobs.get())


worker = _Worker()
"""Games and agents are not thread-safe, so one thread does all their work."""


class HttpError(HTTPException, ValueError):
    """An error with a status for a request, which the command line takes as bad input."""

    def __str__(self) -> str:
        return self.detail


def on_worker(register: Callable[[Any], object]) -> Callable[[Callable[..., Any]], object]:
    """Wrap a route's decorator, as in `@on_worker(app.get("/"))`, so that its handler runs on the worker.

    Plain data that the handler returns is sent as JSON.
    """

    def decorator(handler: Callable[..., Any]) -> object:
        async def route(**arguments: Any) -> Response:
            answer = await asyncio.wrap_future(worker.submit(handler, **arguments))
            return answer if isinstance(answer, Response) else JSONResponse(answer)

        route.__name__, route.__doc__ = handler.__name__, handler.__doc__
        route.__signature__ = inspect.signature(handler).replace(return_annotation=Response)  # type: ignore[attr-defined]
        return register(route)

    return decorator


def error_response(status: int, message: str) -> JSONResponse:
    # A lone surrogate in a request's JSON could not be sent back as UTF-8.
    return JSONResponse({"error": message[:_LONGEST_MESSAGE].encode(errors="replace").decode()}, status)


def checked_origin(text: str) -> str:
    """As a browser writes it in the Origin header."""
    origin = text.strip().lower().removesuffix("/")
    if not re.fullmatch(r"https?://[a-z0-9.:\[\]-]+", origin):
        raise ValueError(f"--allow-origin {text}: name one site, with no path, as in http://localhost:5173")
    return origin


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return None


class _Guard:
    def __init__(self, app: ASGIApp, host: str, origins: Sequence[str], most_bytes: int) -> None:
        self.app, self.host, self.origins, self.most_bytes = app, host.lower(), origins, most_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            self._check(scope["method"], Headers(scope=scope))
            waiting: list[Message] = [{"type": "http.request", "body": await self._body(receive)}]
        except HTTPException as error:
            answer = error_response(error.status_code, error.detail)
            if (origin := Headers(scope=scope).get("origin")) and origin in self.origins:
                answer.headers.update({"Access-Control-Allow-Origin": origin, "Vary": "Origin"})
            await answer(scope, receive, stamped)
            return

        async def replayed() -> Message:
            return waiting.pop() if waiting else await receive()

        await self.app(scope, replayed, stamped)

    def _check(self, method: str, headers: Headers) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            raise HttpError(400, "the Host header does not name this server; use its printed address")
        linked = method == "GET" and headers.get("sec-fetch-dest") == "document"
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not linked
        if origin not in (f"http://{host}", *self.origins) and (origin is not None or embedded):
            raise HttpError(403, "pages from other sites may not use this server")
        length = headers.get("content-length", "0")
        if not length.isdecimal() or len(length) > 18 or int(length) > self.most_bytes:
            raise self._too_large()
        kind = headers.get("content-type", "").partition(";")[0].strip().lower()
        if method == "POST" and kind != "application/json":
            raise HttpError(415, "send JSON, with the header Content-Type: application/json")

    def _is_ours(self, host: str) -> bool:
        """Any port, for tunnels. A bare address cannot be another site's name pointed at this machine."""
        name, colon, port = host.rpartition(":")
        name = name if colon and port.isdecimal() else host
        return is_loopback(name) or name == self.host or bool(_address(name) and not is_loopback(self.host))

    async def _body(self, receive: Receive) -> bytes:
        """Starlette's own limit refuses in plain text, where our errors are JSON."""
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise HttpError(400, "the request was cut short")
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > self.most_bytes:
                raise self._too_large()
        return bytes(body)

    def _too_large(self) -> HTTPException:
        return HTTPException(413, f"a request may hold at most {self.most_bytes} bytes")


async def _explained(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return error_response(error.status_code, error.detail)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return error_response(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
    if isinstance(error, OSError):
        return error_response(500, f"the server could not use a file: {error.strerror}")
    return error_response(422, str(error))


def guarded_app(host: str, most_bytes: int, origins: Sequence[str] = ()) -> FastAPI:
    """An empty application. `host` is where it will listen, and `origins` the other sites that may call."""
    app = FastAPI(openapi_url=None, docs_url=None, redoc_url=None, redirect_slashes=False)
    for kind in (HttpError, HTTPException, RequestValidationError, ValueError, OSError):
        app.add_exception_handler(kind, _explained)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"])
    app.add_middleware(_Guard, host=host, origins=origins, most_bytes=most_bytes)
    return app
