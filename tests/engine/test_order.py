"""The written order of each hook's extensions."""

import os
import subprocess
import sys

import pytest

from ty_env.engine.jit.registry import Extension
from ty_env.engine.packs.loading import in_order

FIRST, SECOND, THIRD = (Extension((), function) for function in (min, max, sum))


def test_extensions_run_in_the_written_order_and_not_in_that_of_their_imports():
    assert in_order("on_verb", [THIRD, FIRST, SECOND], (min, max, sum)) == [FIRST, SECOND, THIRD]


def test_a_lone_extension_needs_no_line():
    assert in_order("on_verb", [FIRST], ()) == [FIRST]


@pytest.mark.parametrize("order", [(), (min,), (min, min), (min, max, max), (min, sum)])
def test_an_order_that_omits_repeats_or_invents_an_extension_is_refused(order):
    with pytest.raises(TypeError, match="must list each extension of on_verb once"):
        in_order("on_verb", [FIRST, SECOND], order)


UNLISTED = """
from ty_env.engine.hooks.turn import on_turn_end
from ty_env.engine.jit import extends
from ty_env.engine.packs.loading import use_packs
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game

@extends(on_turn_end)
def unlisted(board: Board, game: Game) -> None: ...

use_packs()
"""


def test_the_packs_do_not_load_with_an_extension_that_is_missing_from_the_order():
    settings = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", UNLISTED], env=settings, capture_output=True, text=True)
    assert "packs/order.py must list each extension of on_turn_end once" in done.stderr
