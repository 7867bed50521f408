"""Whole games under every gunnery option at once, checked from each side as they go."""

import pytest

from benchmarks.pack_soak import soak_game
from ty_env.content import battle_from_document
from ty_env.engine.packs.gunnery import records as gunnery

US = (
    "MBT-70",
    "M551",
    "Leopard 1A5",
    "Vulcan",
    "FOG-M",
    "ITV",
    "M2",
    "US infantry",
    "Javelin",
    "Carl Gustav",
)
SOVIET = ("T-80U", "T-55AD", "ASU-85", "SP74", "BMD", "BMD squad", "Soviet infantry", "AGS-17", "RPG-7V")


def melee(**options):
    def force(types, letter, zone):
        units = {name: f"{letter}{number + 10}" for number, name in enumerate(types)}
        return {"units": units, "set_up": zone, "dummies": 1}

    air = {"units": {"Mi-24": "H1"}}
    return battle_from_document(
        {
            "map": {"terrain": "..w.....\n......T.\n..T.....\n.....w..\n........"},
            "turns": 4,
            "attacker": "soviet",
            "us": {"forces": {"all": force(US, "U", "0101-0305")}},
            "soviet": {"forces": {"all": force(SOVIET, "S", "0401-0805"), "air": air}},
            "victory": {"goals": [{"clear": "0101-0205"}]},
            "unit_types": {"ITV": {"gear": {"warhead": "overflight", "setup_turns": 1}}},
            "options": dict.fromkeys(gunnery.Options.__annotations__, True) | options,
        }
    )


@pytest.mark.parametrize(
    ("options", "script"),
    [({}, None), ({"fog": "double_blind", "dice_pool": False}, None), ({"to_hit_roll": False}, "doctrine")],
)
def test_positions_samples_and_secrets_hold_and_the_new_choices_are_played(options, script):
    battle = melee(**options)
    assert {order for seed in range(2) for order in soak_game(battle, seed, script, every=60)}
