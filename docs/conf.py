"""Sphinx's settings for `make docs`. The pages are plain Markdown, so that GitHub shows them too."""

import re
import tomllib
from pathlib import Path

from pygments.lexers.special import TextLexer
from sphinx.application import Sphinx

DOCS = Path(__file__).parent
SUBPAGES = {"packs": "packs/*", "scenarios/README": "*"}

project = "ty-env"
release = tomllib.loads((DOCS.parent / "pyproject.toml").read_text("utf-8"))["project"]["version"]
extensions = ["myst_parser"]
source_suffix = {".md": "markdown", ".myst": "markdown"}
myst_heading_anchors = 4
smartquotes = False
html_theme = "furo"
html_title = f"ty-env {release}"
html_favicon = "../agents/ty_agents/serve/static/icon.svg"
html_show_copyright = False
html_copy_source = False
html_use_index = False


def toctree(pages: list[str], caption: str = "") -> str:
    options = [":hidden:", f":caption: {caption}" if caption else ":glob:"]
    return "\n".join(["", "```{toctree}", *options, *pages, "```", ""])


def add_navigation(app: Sphinx, page: str, source: list[str]) -> None:
    """The sidebar follows the headings and links of index.md, so a page that is missing there is an error."""
    source[0] = source[0].replace("../CHANGELOG.md", "changelog.myst") if page != "changelog" else source[0]
    if page == "index":
        for caption, text in re.findall(r"^## ([^\n]+)(.*?)(?=^## |\Z)", source[0], re.DOTALL | re.MULTILINE):
            if pages := re.findall(r"\]\(([\w/-]+)\.(?:md|myst)\)", text):
                source[0] += toctree(pages, caption)
    elif page in SUBPAGES:
        source[0] += toctree([SUBPAGES[page]])


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_navigation)
    app.add_lexer("csv", TextLexer)
