"""The network that a run begins with: a new one, or that of `start_from`. A user's code is tried first."""

import warnings

import numpy as np

from ty_agents.bots import Bot
from ty_agents.bots.files import GROUPS
from ty_agents.export.graphs import export_failure, weights_in
from ty_agents.learn.collect.scenario_mix import groups_of_run
from ty_agents.learn.model.checks import NetworkCheck, check_potential, sample_views
from ty_agents.learn.model.custom import CustomNetwork
from ty_agents.learn.model.factory import build_network
from ty_agents.learn.model.widening import widened
from ty_agents.learn.network import Architecture, Network, Weights, with_all_features
from ty_agents.learn.onnx_export import PREFIX, as_model, frozen_network, metadata_of
from ty_agents.learn.recipe import Recipe
from ty_agents.learn.run.opponents import bot_named
from ty_env.content import Battle
from ty_env.layout import BASE_FEATURES, FEATURES
from ty_env.scripts import has_pack_features

_MOST_MAPS = 8

_IMITATE = "to imitate it, make it the `teacher` of a clone stage"


def initial_network(recipe: Recipe) -> tuple[Architecture, Weights, bytes]:
    """The architecture, its weights, and the bot of `start_from` if that can be the run's agent."""
    battles = [recipe.battle(group.scenarios[0]) for group in groups_of_run(recipe)]
    bot = None if recipe.start_from is None else _starting_bot(recipe, recipe.start_from)
    architecture, weights = (_custom if recipe.network.class_ else _built_in)(recipe, battles, bot)
    if bot and not all(np.isfinite(array).all() for array in weights.values()):
        raise ValueError(f"start_from: {recipe.start_from} has NaN or infinite weights; choose another")
    # A bot that lacks one of the run's sides cannot be the run's agent.
    return architecture, weights, bot.model if bot and set(recipe.seats) <= set(bot.sides) else b""


def _starting_bot(recipe: Recipe, name: str) -> Bot:
    bot = bot_named(name)
    if bot is None or not bot.metadata.network:
        raise ValueError(f"start_from: {name} has no network that can be fine-tuned; {_IMITATE}")
    if bot.metadata.kind == "module" and not recipe.network.class_:
        raise ValueError(
            f"start_from: {name} has a user's network, and no code is imported from a bot's metadata; "
            "give its class and settings as the recipe's `network`"
        )
    if bot.metadata.kind == "scorer" and recipe.network.class_:
        raise ValueError(f"start_from: {name} has the built-in network, not your class; {_IMITATE}")
    return bot


def _built_in(recipe: Recipe, battles: list[Battle], bot: Bot | None) -> tuple[Architecture, Weights]:
    if bot is None:
        architecture = Architecture(**recipe.network.model_dump())
        weights = Network(architecture, recipe.seed).weights()
    else:
        architecture, weights = frozen_network(bot)[:2]
        if "width" in recipe.network.model_fields_set:
            try:
                architecture, weights = widened(architecture, weights, recipe.network.width, recipe.seed)
            except ValueError as error:
                raise ValueError(f"start_from: {recipe.start_from}: {error}; remove `network`") from None
    if any(battle.board.packed for battle in battles):
        architecture, weights = with_all_features(architecture, weights)
    if recipe.credit.potential:
        architecture = architecture.model_copy(update={"potential": recipe.credit.potential})
        check_potential(Network(architecture), sample_views(battles[:1]))
        try:
            as_model(architecture, weights)
        except RuntimeError as error:
            raise ValueError(
                f"credit.potential: {recipe.credit.potential} cannot be exported to ONNX "
                f"({export_failure(error)}); write it in torch operations alone"
            ) from error
    return architecture, weights


def _custom(recipe: Recipe, battles: list[Battle], bot: Bot | None) -> tuple[Architecture, Weights]:
    packed = any(battle.board.packed for battle in battles)
    features = bot.metadata.features if bot else FEATURES if packed else BASE_FEATURES
    if packed and not has_pack_features(features):
        raise ValueError(
            f"start_from: {recipe.start_from} lacks the rule packs' features, which only the built-in "
            f"network can gain; {_IMITATE}"
        )
    maps = {(battle.map.height, battle.map.width): battle for battle in battles}
    architecture = Architecture(
        **recipe.network.model_dump(),
        features={group: features.get(group, ()) for group in (*GROUPS, "planes")},
        potential=recipe.credit.potential,
        map_size=next(iter(maps)),
    )
    network, views = build_network(architecture, recipe.seed), sample_views(list(maps.values())[:_MOST_MAPS])
    assert isinstance(network, CustomNetwork)
    if not list(network.parameters()):
        raise network.fault("has no weights to train")
    check_potential(network, views)
    weights = network.weights()
    # Tried with noise on its weights, since a layer that starts at zero would hide what comes before it.
    check = NetworkCheck(network.load(_with_noise(network)), metadata_of(architecture), views)
    check.check_outputs()
    check.check_training()
    if not check.takes_padding():
        architecture = architecture.model_copy(update={"padding": False})
        warnings.warn(
            f"network: padding changes the outputs of {network.name}, so only positions with equally many "
            "rows share a call, which is slow; apply unit_mask and action_mask wherever it mixes rows",
            stacklevel=1,
        )
    check.check_export(as_model(architecture, network.weights()))
    if bot is not None:
        weights = _weights_from(bot, network.load(weights))
        if not check.agrees_with(bot, outputs=1):
            raise network.fault(f"with these settings is not the network of {recipe.start_from}")
    return architecture, weights


def _with_noise(network: CustomNetwork) -> Weights:
    random, weights = np.random.default_rng(0), network.weights()
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            weights[name] += random.normal(0, 0.02, weights[name].shape)
    return weights


def _weights_from(bot: Bot, network: CustomNetwork) -> Weights:
    """Loads the bot's weights into the network. A graph lacks the unused ones, and holds tied ones once."""
    found, own = weights_in(bot.model), network.state_dict()
    for name, tensor in own.items():
        if (array := found.get(PREFIX + name)) is not None:
            if array.shape != tensor.shape:
                raise network.fault(f"with these settings does not fit the weights of {bot.name} at {name}")
            tensor.copy_(tensor.new_tensor(array))
    return network.weights()
