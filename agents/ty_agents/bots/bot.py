"""An exported network as an agent."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ty_agents.agent import short_hash
from ty_agents.bots.compiled import compiled_network
from ty_agents.bots.files import GROUPS, open_model
from ty_agents.bots.inputs import Arrays, ModuleInputs, stacked
from ty_agents.bots.noise import GumbelNoise
from ty_env import View
from ty_env.content import Battle
from ty_env.layout import columns_of, layout_for
from ty_env.scripts import Delegate, NetworkPlayer, has_pack_features
from ty_env.terms import SIDES, checked_seed

OUTPUTS = ["logits", "value"]
NEXT_MEMORY = "next_memory"


class Bot:
    """A trained network as an agent. `ty_agents.load` makes one from a run folder or an `.onnx` file.

    At a temperature of 0 it plays the first of its best actions. Above 0 it samples, using its seed.
    A network that has no features for the choices of the rule packs leaves them to `doctrine`.
    One with memory carries it from each `act` to the next, so call `reset` before each game.
    The built-in network without attention plays inside the engine, and any other on ONNX Runtime.

    Args:
        model: The bytes of an exported `.onnx` file.
        name: Its name in results.
        seed: For sampling, and for the decisions that it leaves to `doctrine`.
        origin: Where the model came from, for error messages. By default, `name`.

    Attributes:
        temperature: As stored in the file. It may be changed.
        sides: The sides that it was trained to play.
        delegate: The kinds of decision that it leaves to `doctrine`.
        delegated_decisions: How many of its decisions `doctrine` has made, over all its games.
        memory_size: How many numbers it carries from each of a side's decisions to its next.
        compiled_player: What makes its choices inside the engine, or None.

    Raises:
        ValueError: The model is damaged, is not a ty-env bot, or needs a newer release.
    """

    def __init__(self, model: bytes, name: str, seed: int = 0, origin: str | None = None) -> None:
        self.model, self.name, self.version, self._origin = model, name, short_hash(model), origin or name
        try:
            self.metadata = open_model(model)[1]
            base_only = not has_pack_features(self.metadata.features)
            self.delegate = tuple(dict.fromkeys(self.metadata.delegate + ("special",) * base_only))
            self._delegate = Delegate(self.delegate, pack_orders=base_only)
            self._drawn = Delegate(self.metadata.draw)
        except ValueError as error:
            raise ValueError(f"{self._origin}: {error}") from error
        trained = self.metadata.training.get("side")
        self.sides: tuple[str, ...] = tuple(side for side in SIDES if side == trained) or SIDES
        self.delegated_decisions = 0
        self._columns = [columns_of(group, self.metadata.features[group]) for group in GROUPS]
        shapes = {each.name: each.shape for each in open_model(model)[0].get_inputs()}
        self._module = ModuleInputs(self.metadata, shapes) if self.metadata.kind == "module" else None
        if not self._graph_fits(shapes):
            raise ValueError(f"{self._origin}: its graph does not fit its metadata; export it again")
        self.memory_size = self._module.memory_size if self._module else 0
        self._outputs = OUTPUTS + [NEXT_MEMORY] * bool(self.memory_size)
        compiled = compiled_network(model) if self.metadata.kind == "scorer" else None
        self._player = compiled and NetworkPlayer(name, compiled.network, self.metadata.model_dump())
        self.temperature = self.metadata.temperature
        self.reset("us", seed)

    @property
    def compiled_player(self) -> NetworkPlayer | None:
        # A subclass may choose otherwise than its network does.
        return self._player if type(self) is Bot else None

    @property
    def temperature(self) -> float:
        return self._temperature

    @temperature.setter
    def temperature(self, temperature: float) -> None:
        self._temperature = temperature
        if self._player:
            self._player.seat.script.temperature = temperature

    def _graph_fits(self, shapes: Mapping[str, list[Any]]) -> bool:
        if self.metadata.kind == "scorer":
            widths = {name: shape[-1:] for name, shape in shapes.items()}
            return widths == {group: [len(self.metadata.features[group])] for group in GROUPS}
        return self._module is None or self._module.fits_metadata()

    def check_battle(self, battle: Battle) -> None:
        """Raises ValueError if the battle has more units or hexes than the network has inputs for."""
        try:
            if self.metadata.kind == "observation":
                layout_for([battle], self.metadata.layout)
            elif self._module:
                self._module.check_battle(battle)
        except ValueError as error:
            raise ValueError(
                f"{self._origin} cannot play this battle: {error}; "
                "train it in an env whose scenarios include the battle"
            ) from error

    def reset(self, side: str, seed: int) -> None:
        """Start a new game on `side`, with an empty memory and random choices that follow from `seed`."""
        self._noise = GumbelNoise(checked_seed(seed))
        self._delegate.reseed(seed)
        if self._player:
            self._player.reseed(seed)
        self._memories: dict[str | None, NDArray[np.float32]] = {}

    def act(self, view: View) -> int:
        """Choose an action.

        Args:
            view: What the side to act knows of the game.

        Returns:
            One of the ids in `view.legal_actions()`.

        Raises:
            ValueError: The side has no decision to make, or the network's outputs are not finite.
        """
        if player := self.compiled_player:
            before, chosen = player.seat.delegated, player.act(view)
            self.delegated_decisions += player.seat.delegated - before
            return chosen
        legal = view.legal_actions()
        if len(legal) == 0:
            raise ValueError("this side has no decision to make")
        if (action := self._delegate.action(view)) is not None:
            self.delegated_decisions += 1
            return action
        outputs = self.outputs(self.inputs(view))
        if self.memory_size:
            self._memories[view.side] = outputs[NEXT_MEMORY][0]
        logits, _ = self._read(view, outputs)
        if (temperature := 1.0 if self._drawn.decides(view) else self.temperature) > 0:
            logits = logits.astype(np.float64) / temperature + self._noise.gumbel(len(logits))
        return int(legal[logits.argmax()])

    def assess(self, view: View) -> tuple[NDArray[np.float64], float]:
        """Give the network's opinion of a position. This reads its memory, and does not change it.

        Args:
            view: What one side knows of the game.

        Returns:
            The probability of each of `view.legal_actions()`, and the side's value from -1 to 1.

        Raises:
            ValueError: The network's outputs are not finite.
        """
        return self._opinion(view, *self.logits_and_value(view))

    def assess_many(self, views: Iterable[View]) -> list[tuple[NDArray[np.float64], float]]:
        """Give the network's opinion of several positions.

        A user's network is called once, or if it reads the map, once for each size of map. The graphs of the
        built-in network and of stock SB3 policies take one position, so they are called for each view.

        Args:
            views: From any games and sides.

        Returns:
            What `assess` gives for each.

        Raises:
            ValueError: The network's outputs are not finite.
        """
        views = list(views)
        if self._module is None:
            return [self.assess(view) for view in views]
        inputs, opinions = [self.inputs(view) for view in views], {}
        for group in self._module.groups(inputs):
            outputs = self.outputs(stacked([inputs[place] for place in group]))
            for row, place in enumerate(group):
                opinions[place] = self._opinion(views[place], *self._read(views[place], outputs, row))
        return [opinions[place] for place in range(len(views))]

    def _opinion(
        self, view: View, logits: NDArray[np.floating[Any]], value: float
    ) -> tuple[NDArray[np.float64], float]:
        weights = np.exp(logits.astype(np.float64) - logits.max(initial=-np.inf))
        if (action := self._delegate.action(view)) is not None:
            weights = (view.legal_actions() == action).astype(np.float64)
        return weights / weights.sum(), min(max(value, -1.0), 1.0)

    def delegates(self, view: View) -> bool:
        """Whether `doctrine` has a say in this decision."""
        return self._delegate.decides(view) or self._delegate.judges_pack_orders(view)

    def inputs(self, view: View) -> Arrays:
        """The model's inputs for this view, by name."""
        metadata = self.metadata
        if self._module:
            return self._module.of(view, self._memories.get(view.side))
        if metadata.kind == "scorer":
            features = view.features()
            arrays = features.globals, features.units, features.action_rows
            parts = zip(GROUPS, arrays, self._columns, strict=True)
            return {group: array.take(columns, axis=-1) for group, array, columns in parts}
        seen = view.observation(metadata.observation, metadata.layout, metadata.action_features)
        named = seen if isinstance(seen, dict) else {"observation": seen}
        return {**named, "action_mask": view.action_mask(metadata.layout)}

    def outputs(self, inputs: Arrays) -> dict[str, NDArray[np.float32]]:
        """The model's outputs by name. Raises ValueError if any is NaN or infinite."""
        try:
            arrays = open_model(self.model)[0].run(self._outputs, inputs)
        except Exception as error:
            raise ValueError(f"{self._origin}: its graph does not fit its metadata ({error})") from error
        outputs = dict(zip(self._outputs, arrays, strict=True))
        for name, array in outputs.items():
            if not np.isfinite(array).all():
                raise ValueError(
                    f"{self._origin}: its network gives NaN or infinite {name}; "
                    "its training diverged or its weights are damaged"
                )
        return outputs

    def logits_and_value(self, view: View) -> tuple[NDArray[np.floating[Any]], float]:
        """The logits of `view.legal_actions()`, and the value as the network gives it."""
        inputs = self.inputs(view)
        if self.metadata.kind == "scorer" and len(inputs["actions"]) == 0:
            inputs["actions"] = np.zeros((1, inputs["actions"].shape[1]), np.float32)
        return self._read(view, self.outputs(inputs))

    def _read(self, view: View, outputs: Arrays, row: int = 0) -> tuple[NDArray[np.floating[Any]], float]:
        logits, legal = outputs["logits"][row] if self._module else outputs["logits"], view.legal_actions()
        logits = logits[legal] if self.metadata.kind == "observation" else logits[: len(legal)]
        if self._delegate.judges_pack_orders(view):
            logits = np.where(self._delegate.pack_order_mask(view), -np.inf, logits)
        return logits, float(outputs["value"][row])
