"""Trying a user's network on real positions, before any time goes into training it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from ty_agents.bots import Bot
from ty_agents.bots.files import BotMetadata
from ty_agents.bots.inputs import DIMENSIONS, Arrays, ModuleInputs, has_rows, padded, stacked
from ty_agents.learn.model.custom import CustomNetwork
from ty_agents.learn.model.user_code import NetworkError, reported
from ty_agents.learn.network import BaseNetwork
from ty_env import Game, View
from ty_env.content import Battle

TOLERANCE = 1e-3
_DECISIONS, _KINDS = 600, 6


def sample_views(battles: Sequence[Battle]) -> list[View]:
    """From a random game of each battle, a few views with different kinds of decision."""
    random, views = np.random.default_rng(0), []
    for battle in battles:
        game, latest = Game(battle, 0), {}
        for _ in range(_DECISIONS):
            if game.to_act is None:
                break
            view = game.view(game.to_act)
            latest[view.decision] = view
            game.apply(random.choice(view.legal_actions()))
        views += list(latest.values())[-_KINDS:]
    return views


def check_potential(network: BaseNetwork, views: Sequence[View]) -> None:
    name = f"credit.potential: {network.architecture.potential}"
    globals_ = network.tensor("globals", np.stack([view.features().globals for view in views]))
    with reported(f"{name} failed; it is given a torch tensor and a list of names, and returns a tensor"):
        found = network.potential(globals_)
    if found.shape != (len(views),):
        raise NetworkError(
            f"{name} returns the shape {list(found.shape)}, and [B] is needed, here {[len(views)]}"
        )
    if not found.isfinite().all():
        raise NetworkError(f"{name} gives NaN or infinity")


class NetworkCheck:
    """Each method raises ValueError with the cause, if the network fails."""

    def __init__(self, network: CustomNetwork, metadata: BotMetadata, views: Sequence[View]) -> None:
        self._network, self._views = network, views
        self._shapes = {name: DIMENSIONS[name] for name in network.inputs}
        maker = ModuleInputs(metadata, self._shapes)
        memory = np.linspace(-0.5, 0.5, network.memory_size, dtype=np.float32)
        self._cases = [maker.of(view, memory) for view in views]

    def _run(self, inputs: Arrays) -> list[Tensor]:
        with reported(f"network: {self._network.name}.forward failed"):
            outputs: list[Tensor] = self._network(
                {name: torch.tensor(array) for name, array in inputs.items()}
            )
        return outputs

    @torch.no_grad()
    def _outputs(self, inputs: Arrays, rows: int | None = None) -> list[np.ndarray]:
        """For the first position, with only the first `rows` logits."""
        logits, *rest = (output[0].numpy() for output in self._run(inputs))
        return [logits[:rows], *rest]

    def check_outputs(self) -> None:
        """They have the right shapes, are finite, and follow from the position alone."""
        fault = self._network.fault
        for case in self._cases:
            alone = self._outputs(case)
            if not all(np.isfinite(output).all() for output in alone):
                raise fault("gives NaN or infinite outputs; look for a division by zero or an empty softmax")
            if not _close(alone, self._outputs(case)):
                raise fault(
                    "gives other outputs each time; keep state in `memory`, and draw no random numbers"
                )
            other = {name: 1 - array if array.dtype == np.float32 else array for name, array in case.items()}
            if not _close(alone, self._outputs(stacked([case, other]))):
                raise fault(
                    "mixes the positions of a batch; sum and normalise within each, and give attention "
                    "and recurrent layers batch_first=True"
                )

    def takes_padding(self) -> bool:
        """Whether rows of padding leave its outputs as they are."""
        for case in self._cases:
            longer = {
                name: padded(name, array, array.shape[1] + 9) if has_rows(name) else array
                for name, array in case.items()
            }
            try:
                if not _close(self._outputs(case), self._outputs(longer, case["action_mask"].shape[1])):
                    return False
            except NetworkError:
                return False
        return True

    def check_training(self) -> None:
        """It has weights that gradients reach, an optimiser, and independent logits if it says so."""
        network = self._network
        logits, value, *_ = self._run(self._cases[0])
        if not logits.requires_grad:
            raise network.fault("gives logits that depend on no trainable weight")
        with reported(f"network: the backward pass of {network.name} failed"):
            (logits.sum() + value.sum()).backward()  # type: ignore[no-untyped-call]
        with reported(f"network: {network.name}.make_optimiser failed"):
            network.make_optimiser().zero_grad()
        for case in self._cases if network.independent_logits else ():
            first = {
                name: each[:, :1] if DIMENSIONS[name][1] == "actions" else each for name, each in case.items()
            }
            if not _close(self._outputs(case, 1), self._outputs(first)):
                raise network.fault(
                    "sets independent_logits, but its outputs depend on the other actions' rows"
                )

    def check_export(self, model: bytes) -> None:
        """ONNX Runtime gives what torch does, for single positions and for batches."""
        name = self._network.name
        with reported(f"network: ONNX Runtime cannot run the export of {name}"):
            bot = Bot(model, name)
        for view in self._views:
            bot.check_battle(view.battle)
        if not self.agrees_with(bot):
            raise self._network.fault(
                "gives other outputs once exported to ONNX; keep every tensor as a parameter or buffer, "
                "and do not branch on sizes"
            )

    def agrees_with(self, bot: Bot, outputs: int | None = None) -> bool:
        """Whether the bot's first `outputs` outputs, or all, are the network's."""
        groups = ModuleInputs(bot.metadata, self._shapes).groups(self._cases)
        for inputs in (*self._cases, *(stacked([self._cases[at] for at in group]) for group in groups)):
            with reported(f"network: ONNX Runtime cannot run the export of {self._network.name}"):
                found = list(bot.outputs(inputs).values())
            with torch.no_grad():
                wanted = [output.numpy() for output in self._run(inputs)]
            for each in (found, wanted):
                each[0] = each[0][inputs["action_mask"]]
            if not _close(wanted[:outputs], found[:outputs]):
                return False
        return True


def _close(first: Sequence[np.ndarray], second: Sequence[np.ndarray]) -> bool:
    return all(
        a.shape == b.shape and np.allclose(a, b, TOLERANCE, TOLERANCE)
        for a, b in zip(first, second, strict=True)
    )
