"""OpenSpiel's information-set MCTS as an agent, with random rollouts.

python evaluate.py examples/openspiel_ismcts.py:ismcts random --scenario 1 --games 40
"""

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot, ISMCTSFinalPolicyType

from ty_env.openspiel import BotAgent, PlayoutEvaluator


def ismcts(seed: int = 0, simulations: int = 10) -> BotAgent:
    def make_bot(game: pyspiel.Game, player: int, seed: int) -> pyspiel.Bot:
        random = np.random.RandomState(seed)
        bot = ISMCTSBot(
            game,
            PlayoutEvaluator(playouts=8, seed=seed),
            uct_c=1.0,
            max_simulations=simulations,
            random_state=random,
            # With so few simulations, most actions are visited once at most.
            final_policy_type=ISMCTSFinalPolicyType.MAX_VALUE,
        )
        # By default it resamples with an unseeded generator, and its games would not repeat.
        bot.set_resampler(lambda state, player: state.resample_from_infostate(player, random.uniform))
        return bot

    return BotAgent(make_bot, seed, name=f"ismcts:{simulations}")
