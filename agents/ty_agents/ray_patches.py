"""Every change that ty-env makes to Ray's private names. Check them before widening the bound on Ray."""

import contextlib
from collections.abc import Iterator
from typing import Any


@contextlib.contextmanager
def local_only() -> Iterator[None]:
    """While `ray.init` starts a local cluster, keep that cluster from contacting any other machine."""
    from ray._private import node, ray_constants

    # With the dashboard and the usage statistics both off, Ray still starts the dashboard's process, which
    # asks the clouds' metadata services where it is running. Nothing here needs that process.
    def skip_dashboard(self: Any, **_: Any) -> None:
        self._webui_url = ""

    # Reading them first fails on a Ray that has renamed them, where setting them would do nothing.
    originals = node.Node.start_api_server, ray_constants.ENABLE_RAY_CLUSTER
    node.Node.start_api_server, ray_constants.ENABLE_RAY_CLUSTER = skip_dashboard, False
    try:
        yield
    finally:
        node.Node.start_api_server, ray_constants.ENABLE_RAY_CLUSTER = originals
