"""An environment's render modes."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ty_env import render
from ty_env.content import Battle
from ty_env.game import Game
from ty_env.render.palette import PAGE
from ty_env.render.scene import frame
from ty_env.terms import SIDES, checked_choice
from ty_env.text.battle_info import battle_info

RENDER_MODES = ["ansi", "rgb_array", "human", "svg"]
FRAME_SCALE = 0.6

Rendered = str | NDArray[np.uint8] | None


class Renderer:
    """Draws an environment's games. Its pixel frames all have one size, as videos and tiled views need."""

    def __init__(self, battles: Sequence[Battle], mode: str | None, side: str | None) -> None:
        self.mode: str | None = checked_choice("render_mode", mode, (*RENDER_MODES, None))
        self._side: str | None = checked_choice("render_side", side, (*SIDES, "umpire", None))
        self._battles = battles
        self._window: render.Window | None = None

    def game(self, game: Game, side: int, fps: float) -> Rendered:
        """From that side's view, unless `render_side` chose another."""
        if self.mode is None:
            return None
        viewer = self._side or SIDES[side]
        return self.position(game.view(None if viewer == "umpire" else viewer).to_dict(), game._battle, fps)

    def position(self, position: dict[str, Any] | None, battle: Battle, fps: float) -> Rendered:
        if self.mode in ("ansi", "svg"):
            return (render.text if self.mode == "ansi" else render.svg)(position, battle)
        pixels = self._pixels(position, battle)
        if self.mode == "rgb_array":
            return pixels
        self._window = self._window or render.Window(fps=fps)
        self._window.show(pixels)
        return None

    @cached_property
    def _largest(self) -> NDArray[np.int64]:
        """The greatest width and height among the battles' pictures."""
        return np.array([frame(battle_info(battle))[:2] for battle in self._battles]).max(axis=0)  # type: ignore[no-any-return]

    def _pixels(self, position: dict[str, Any] | None, battle: Battle) -> NDArray[np.uint8]:
        # A battle that `reset` brought in may be larger still, and is drawn smaller.
        shrink = min(1.0, *self._largest / frame(battle_info(battle))[:2])
        width, height = 2 * np.ceil(self._largest * FRAME_SCALE / 2).astype(int)
        drawn = render.pixels(position, battle, FRAME_SCALE * shrink)[:height, :width]
        pixels = np.full((height, width, 3), list(bytes.fromhex(PAGE[1:])), np.uint8)
        left = (width - drawn.shape[1]) // 2
        pixels[: len(drawn), left : left + drawn.shape[1]] = drawn
        return pixels

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
            self._window = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_window": None}
