import subprocess
import sys

import numpy as np
import pytest

from ty_env.render import Window

FRAME = np.full((40, 60, 3), (200, 30, 10), np.uint8)


@pytest.fixture
def pygame(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    module = pytest.importorskip("pygame")
    yield module
    module.display.quit()


def test_a_window_shows_the_frame_and_opens_again_after_close(pygame):
    window = Window()
    for _ in range(2):
        window.show(FRAME)
        assert np.array_equal(pygame.surfarray.array3d(window._window.get_surface()).swapaxes(0, 1), FRAME)
        window.close()
    window.close()


def test_a_frame_larger_than_the_screen_is_fitted(pygame):
    window = Window()
    window.show(np.zeros((4000, 2000, 3), np.uint8))
    width, height = window._window.size
    assert height < pygame.display.get_desktop_sizes()[0][1]
    assert height == pytest.approx(2 * width, abs=2)
    window.close()


def test_the_user_closes_one_window_and_leaves_the_other(pygame):
    kept, shut = Window(), Window()
    for window in (kept, shut):
        window.show(FRAME)
    pygame.event.post(pygame.event.Event(pygame.WINDOWCLOSE, window=shut._window))
    for window in (kept, shut, shut):
        window.show(FRAME)
    assert (kept.closed, shut.closed, shut._window) == (False, True, None)
    kept.close()


def test_without_pygame_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    with pytest.raises(ImportError, match=r"ty-env\[window\]"):
        Window()


def test_importing_the_renderer_loads_neither_pygame_nor_pillow():
    code = "import sys, ty_env.render; print({'pygame', 'PIL'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
