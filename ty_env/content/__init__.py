"""Loading and checking scenarios, maps, unit tables and options, and compiling them into battles."""

from ty_env.content.battle import Battle, battle_from_document, known_id, load_battle
from ty_env.content.custom.generator import is_test_battle
from ty_env.content.options.choices import names_files
from ty_env.content.options.rule_packs import pack_options, rule_packs
from ty_env.content.shipped import EIGHT
from ty_env.content.shipped import shipped_ids as scenarios
from ty_env.content.summary import summary
from ty_env.content.units.tables import load_tables
from ty_env.content.validation import json_schemas, validate
from ty_env.files import ContentError

__all__ = [
    "EIGHT",
    "Battle",
    "ContentError",
    "battle_from_document",
    "is_test_battle",
    "json_schemas",
    "known_id",
    "load_battle",
    "load_tables",
    "names_files",
    "pack_options",
    "rule_packs",
    "scenarios",
    "summary",
    "validate",
]
