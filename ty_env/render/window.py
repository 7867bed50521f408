"""A desktop window for the `human` render mode."""

from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ty_env.render.palette import PAGE

_SCREEN_SHARE = 0.9


class Window:
    """A resizable desktop window that shows images. It opens at the first one, sized to fit the screen.

    Args:
        title: The window's title.
        fps: The most images to show in a second, or 0 for no limit.

    Raises:
        ImportError: The `window` extra (pygame-ce) is not installed.
    """

    def __init__(self, title: str = "Team Yankee", fps: float = 0) -> None:
        self._pygame = _import_pygame()
        self._title, self._fps = title, fps
        self._clock = self._pygame.time.Clock()
        self._window: Any = None
        self.closed = False
        """Whether the user has closed it. It then shows no more."""

    def show(self, frame: NDArray[np.uint8]) -> None:
        """Show an image, and wait if `fps` requires it. Does nothing once the user has closed the window.

        Args:
            frame: An array of height x width x RGB, such as `pixels` returns.
        """
        if self.closed:
            return
        pygame = self._pygame
        picture = pygame.image.frombuffer(np.ascontiguousarray(frame), frame.shape[1::-1], "RGB")
        if self._window is None:
            self._open(picture.get_rect())
        # All windows share one queue, so another's request to close is put back for it.
        for event in pygame.event.get(pygame.WINDOWCLOSE):
            if event.window is self._window:
                self.closed = True
                self.close()
                return
            if event.window is not None:
                pygame.event.post(event)
        pygame.event.get(exclude=pygame.WINDOWCLOSE)
        screen = self._window.get_surface()
        place = picture.get_rect().fit(screen.get_rect())
        screen.fill(PAGE)
        screen.blit(pygame.transform.smoothscale(picture, place.size), place)
        self._window.flip()
        self._clock.tick(self._fps)

    def close(self) -> None:
        """Close the window. The next `show` opens it again."""
        if self._window is not None:
            self._window.destroy()
            self._window = None

    def _open(self, size: Any) -> None:
        pygame = self._pygame
        pygame.display.init()
        room = pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0]).scale_by(_SCREEN_SHARE)
        fits = size.width <= room.width and size.height <= room.height
        self._window = pygame.Window(self._title, (size if fits else size.fit(room)).size, resizable=True)


def _import_pygame() -> ModuleType:
    fix = "a window needs pygame-ce: pip install 'ty-env[window]'"
    try:
        import pygame
    except ImportError as error:
        raise ImportError(fix) from error
    if not getattr(pygame, "IS_CE", False):
        raise ImportError(f"{fix} (uninstall plain pygame first)")
    return pygame
