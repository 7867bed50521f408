"""The scripts that a batch has seated, and the networks that they name by address."""

from ty_env.engine.loop.batch import DELEGATE, Slot
from ty_env.engine.players.scripts import Script
from ty_env.engine.records.fields import Table
from ty_env.networks import PackedNetwork
from ty_env.scripts import ScriptPlayer


class SeatedScripts:
    """It keeps a script or a network only while some game plays it or is to play it next."""

    def __init__(self, delegate: ScriptPlayer) -> None:
        self.table = Table.of(Script, [delegate.seat.script])
        self._places: dict[bytes, int] = {}
        self._networks: dict[int, PackedNetwork] = {}

    def place_of(self, player: ScriptPlayer, slots: Table[Slot]) -> int:
        """In `table`, to which the player's script is added if need be."""
        script = player.seat.script
        if (key := bytes(script)) not in self._places:  # type: ignore[call-overload]
            taken = {DELEGATE, *slots.array["next_scripts"].ravel().tolist()}
            self._places = {other: place for other, place in self._places.items() if place in taken}
            self._places[key] = place = min(set(range(len(taken) + 1)) - taken)
            if place == len(self.table.array):
                self.table = Table.of(Script, [*self.table.items, script])
            self.table.items[place] = script
            self.keep_network(player, slots)
        return self._places[key]

    def keep_network(self, player: ScriptPlayer, slots: Table[Slot]) -> None:
        """For a player whose script is about to be put into a slot's seat."""
        if player.network is not None and player.network.address not in self._networks:
            playing = slots.array["seats"]["script"]["network"].ravel().tolist()
            used = {*playing, *self.table.array["network"].tolist()}
            self._networks = {address: each for address, each in self._networks.items() if address in used}
            self._networks[player.network.address] = player.network

    def relocate(self, slots: Table[Slot]) -> None:
        """After unpickling, which gives each network a new address."""
        for addresses in (slots.array["seats"]["script"]["network"], self.table.array["network"]):
            before = addresses.copy()
            for address, network in self._networks.items():
                addresses[before == address] = network.address
        self._networks = {network.address: network for network in self._networks.values()}
        self._places = {bytes(self.table.items[place]): place for place in self._places.values()}  # type: ignore[call-overload]
