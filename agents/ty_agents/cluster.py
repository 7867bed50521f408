"""Joining a Ray cluster, or starting one that stays on this machine."""

import contextlib
import logging
import os
import socket
import sys
from collections.abc import Iterator
from typing import Any
from unittest import mock
from urllib.parse import urlsplit

_QUIET = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_AUTO_CONNECT": "0"}
_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
"""Despite its name, this keeps Ray on the loopback address on every system."""


@contextlib.contextmanager
def connected(address: str, cpus: int | None = None) -> Iterator[Any]:
    """Yields `ray`. "local" starts a cluster with `cpus` cores. A connection that is already open is used."""
    with mock.patch.dict(os.environ, _QUIET | (_LOOPBACK if address == "local" else {})):
        import ray

        if ray.is_initialized():
            yield ray
            return
        try:
            _start(ray, cpus) if address == "local" else _join(ray, address)
            yield ray
        finally:
            ray.shutdown()


def _start(ray: Any, cpus: int | None) -> None:
    from ray._private import node, ray_constants

    # With the dashboard and the usage statistics both off, Ray still starts the dashboard's process, which
    # asks the clouds' metadata services where it is running. Nothing here needs that process.
    def skip(self: Any, **_: Any) -> None:
        self._webui_url = ""

    with (
        mock.patch.object(node.Node, "start_api_server", skip),
        mock.patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),
        mock.patch.dict(os.environ, PYTHONPATH=os.pathsep.join(filter(None, sys.path))),
    ):
        ray.init(
            "local",
            num_cpus=cpus,
            include_dashboard=False,
            object_store_memory=2**28,
            logging_level=logging.ERROR,
            _node_ip_address="127.0.0.1",
        )


def _join(ray: Any, address: str) -> None:
    try:
        if address != "auto":
            _knock(address)
        ray.init(address, logging_level=logging.ERROR)
    except (OSError, ValueError) as error:
        mend = "give the HOST:PORT of a running cluster, auto, or local"
        raise ConnectionError(f"cannot reach Ray at {address!r} ({error}); {mend}") from error


def _knock(address: str) -> None:
    """Ray itself would try a dead address for minutes."""
    place = urlsplit(address if "//" in address else f"//{address}")
    if not place.hostname or place.port is None:
        raise ValueError("it needs a host and a port")
    socket.create_connection((place.hostname, place.port), timeout=5).close()
