"""Draws docs/images/kit_page.png: a kit's example page, during a move."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from ty_agents.export.kits import export_kit, named_battles

sys.path.insert(0, str(Path(__file__).parents[1]))
from benchmarks.kits.hosts import opened_page

IMAGE = Path(__file__).with_name("images") / "kit_page.png"
UNTIL_A_MOVE = """async () => {
    const status = document.getElementById("status");
    while (!hint.disabled && !/^Turn [2-9].*: move/.test(status.textContent)) await hint.onclick();
}"""

if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        export_kit("champion:1", folder, "wasm", named_battles(["1"]))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        size = {"width": 1300, "height": 700}
        with opened_page(browser, Path(folder), "example.html?seed=3", viewport=size) as page:
            page.get_by_role("heading", name="Turn").wait_for()
            page.evaluate(UNTIL_A_MOVE)
            page.screenshot(path=IMAGE)
    Image.open(IMAGE).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(IMAGE, optimize=True)
