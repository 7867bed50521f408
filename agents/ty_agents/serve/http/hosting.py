"""Running a server until it is interrupted."""

import contextlib
import errno
import signal
import socket
import sys
import threading
import webbrowser

import uvicorn
from fastapi import FastAPI

from ty_agents.serve.http.guards import is_loopback

_SHUTDOWN_SECONDS = 3
"""Seconds that a request may go on after the server is told to stop."""


def listening(host: str, port: int | None, usual_port: int) -> socket.socket:
    """With no port named, the usual one if it is free and otherwise any."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, usual_port if port is None else port), family=family)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return listening(host, 0, usual_port)
        fix = "choose another --host or --port"
        raise ValueError(f"cannot listen on {host}, port {port}: {error.strerror}; {fix}") from None
    # Connections inherit this. Without it, each reply on a kept connection is delayed by 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(app: FastAPI, grace: int = _SHUTDOWN_SECONDS) -> uvicorn.Server:
    settings = uvicorn.Config(
        app,
        log_level="warning",
        ws="none",
        server_header=False,
        proxy_headers=False,
        limit_concurrency=200,
        timeout_graceful_shutdown=grace,
    )
    return uvicorn.Server(settings)


def run(
    app: FastAPI, listener: socket.socket, path: str, browser: bool, grace: int = _SHUTDOWN_SECONDS
) -> None:
    """The address goes to standard output. Ctrl+C, SIGTERM and SIGHUP return, so the caller can tidy up."""
    host, port = listener.getsockname()[:2]
    if not is_loopback(host):
        print(f"Warning: anyone who can reach {host} can use this server.", file=sys.stderr)
    name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{port}{path}"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with listener, contextlib.suppress(KeyboardInterrupt):
        print(address, flush=True)
        print("Press Ctrl+C to stop.", file=sys.stderr, flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server_for(app, grace).run([listener])
