"""`generated.<size>` with no number: a new battle for each game, drawn from that game's seed."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from ty_env.content.battle import Battle, Scenario, load_battle
from ty_env.content.custom.generator import TEST_SET, fresh_id


class FreshBattles(Battle):
    """Stands for every battle of one size. Its data are those of number 0, which needs the same layout."""

    def for_game(self, seed: int) -> Battle:
        # A hash, so that a battle's number does not give away the dice.
        number = int.from_bytes(hashlib.blake2b(str(seed).encode(), digest_size=8).digest(), "big") % TEST_SET
        return load_battle(f"{self.id}.{number}", self.packs, self.chosen_options)

    def __reduce__(self) -> tuple[Any, ...]:
        return load_for_games, (self.id, self.packs, self.chosen_options)


def load_for_games(
    scenario: Scenario | Battle, packs: Sequence[str] = (), options: Mapping[str, Any] | None = None
) -> Battle:
    """As `load_battle`, and also takes a size of generated battle. Each game must play `for_game(seed)`."""
    if isinstance(scenario, Battle):
        return scenario
    if not (id := fresh_id(scenario)):
        return load_battle(scenario, packs, options)
    first = load_battle(f"{id}.0", packs, options)
    data: dict[str, Any] = {field.name: getattr(first, field.name) for field in fields(first)} | {"id": id}
    return FreshBattles(**data)
