"""From an architecture to its network. This imports the code that the architecture names."""

import copy
from collections.abc import Collection

from torch import nn

from ty_agents.bots.files import GROUPS
from ty_agents.importing import source_hash
from ty_agents.learn.model.custom import CustomNetwork, forward_arguments
from ty_agents.learn.model.user_code import NetworkError, load_code, reported, seeded
from ty_agents.learn.network import Architecture, BaseNetwork, Network


def build_network(architecture: Architecture, seed: int = 0) -> BaseNetwork:
    """A new network, whose weights follow from the seed. Raises ValueError if a user's code fails."""
    if (name := architecture.class_) is None:
        return Network(architecture, seed)
    maker = _class(name)
    features = {group: list(names) for group, names in architecture.features.items()}
    given = "".join(f", {key}={value!r}" for key, value in architecture.settings.items())
    with reported(f"network: {maker.__name__}(features{given}) failed"), seeded(seed):
        return CustomNetwork(architecture, maker(features, **copy.deepcopy(architecture.settings)))


def arguments_of(architecture: Architecture) -> tuple[str, ...]:
    """The names of the inputs that its network reads."""
    return GROUPS if architecture.class_ is None else forward_arguments(_class(architecture.class_))


def code_versions(architecture: Architecture, known: Collection[str] = ()) -> dict[str, str]:
    """The hash of each file of a user's that the network needs, apart from the `known` names."""
    versions = {}
    for key, name in (("network", architecture.class_), ("credit.potential", architecture.potential)):
        if name is not None and name not in known:
            with reported(f"{key}: cannot import {name}"):
                versions[name] = source_hash(name)
    return versions


def _class(name: str) -> type[nn.Module]:
    found = load_code(name, "network")
    if not (isinstance(found, type) and issubclass(found, nn.Module)):
        raise NetworkError(f"network: {name} is not a subclass of torch.nn.Module")
    return found
