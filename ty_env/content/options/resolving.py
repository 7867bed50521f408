"""From packs and options to the rules of one battle."""

from collections.abc import Mapping, Sequence
from typing import Any

from ty_env.content.options.choices import SPECIAL_RULES, Rules
from ty_env.content.options.rule_packs import preset
from ty_env.content.packs import topics
from ty_env.files import Origin, content_error, validated


def resolved(special_rules: bool, *layers: tuple[Sequence[str], Mapping[str, Any]]) -> Rules:
    """RUL-2's defaults, then each layer's packs and its options. The later wins."""
    values: dict[str, Any] = dict.fromkeys(SPECIAL_RULES, special_rules)
    for packs, options in layers:
        for name in packs:
            values |= preset(name)
        values |= {key: value for key, value in options.items() if key in Rules.model_fields}
    return validated(Rules, values, "options")


def checked(rules: Rules, origin: Origin) -> Rules:
    """Refuses options that clash, or that lack another."""
    for topic in topics():
        if hasattr(topic, "fault") and (fault := topic.fault(rules)):
            raise content_error(origin, ("options",), fault)
    return rules
