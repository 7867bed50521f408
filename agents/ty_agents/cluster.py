"""Joining a Ray cluster, or starting one that stays on this machine."""

import contextlib
import logging
import os
import signal
import socket
import sys
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urlsplit

from ty_agents.ray_patches import local_only
from ty_agents.signals import signal_handlers

_QUIET = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_AUTO_CONNECT": "0"}
_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
"""Despite its name, this keeps Ray on the loopback address on every system."""


@contextlib.contextmanager
def connected(address: str, cpus: int | None = None) -> Iterator[Any]:
    """Connect to Ray for the length of a `with` block. A connection that is already open is used and kept.

    Args:
        address: `HOST:PORT` or `auto` to join a running cluster, or `local` to start one that listens
            only on the loopback address and contacts no other machine.
        cpus: The cores of a `local` cluster. By default, all of this machine's.

    Yields:
        The `ray` module.

    Raises:
        ConnectionError: No cluster answers at that address.
    """
    with _environment(_QUIET | (_LOOPBACK if address == "local" else {})):
        import ray

        if ray.is_initialized():
            yield ray
            return
        # Ray replaces the handler of SIGTERM when it starts, and again when it stops.
        try:
            with _sigterm_kept():
                _start(ray, cpus) if address == "local" else _join(ray, address)
            yield ray
        finally:
            with _sigterm_kept():
                ray.shutdown()


def check_same_versions(here: Mapping[str, str], sent: Mapping[str, str]) -> None:
    """On a machine of the cluster, raise ValueError if anything differs from the version that was sent."""
    for name, version in here.items():
        if version != sent[name]:
            raise ValueError(f"{name} is version {version}, not {sent[name]}; put the same one everywhere")


def _sigterm_kept() -> contextlib.AbstractContextManager[None]:
    return signal_handlers({signal.SIGTERM: signal.getsignal(signal.SIGTERM)})


@contextlib.contextmanager
def _environment(settings: Mapping[str, str]) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(settings)
    try:
        yield
    finally:
        for name in os.environ.keys() - before.keys():
            del os.environ[name]
        os.environ.update(before)


def _start(ray: Any, cpus: int | None) -> None:
    with local_only(), _environment({"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}):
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
            _check_reachable(address)
        ray.init(address, logging_level=logging.ERROR)
    except (OSError, ValueError) as error:
        fix = "give the HOST:PORT of a running cluster, auto, or local"
        raise ConnectionError(f"cannot reach Ray at {address!r} ({error}); {fix}") from error


def _check_reachable(address: str) -> None:
    """Ray itself would try a dead address for minutes."""
    place = urlsplit(address if "//" in address else f"//{address}")
    if not place.hostname or place.port is None:
        raise ValueError("it needs a host and a port")
    socket.create_connection((place.hostname, place.port), timeout=5).close()
