"""The built-in network's weights as the engine plays them, read from a bot's file."""

from ty_env.networks.bot_files import bot_metadata, network_in, shipped_networks
from ty_env.networks.packing import PackedNetwork, packed_network

__all__ = ["PackedNetwork", "bot_metadata", "network_in", "packed_network", "shipped_networks"]
