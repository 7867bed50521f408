"""Text from a file, however it was saved."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Any

import charset_normalizer

from ty_env.files.errors import file_error

MAX_BYTES = 1 << 20
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_INVISIBLE = {0xA0: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None, 0x1A: None}
"""Nobody could find these in an editor, and YAML does not count a no-break space as indentation."""
_ACCENTED = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,100}")
"""Text is normalised in short pieces, since a run of combining accents costs the square of its length."""


def read_text(path: str | os.PathLike[str], most_bytes: int = MAX_BYTES) -> str:
    """A text file in UTF-8, UTF-16 or Windows-1252, with any line ends."""
    file = Path(path)
    raw = _read_bytes(file, most_bytes)
    if len(raw) > most_bytes:
        raise file_error(file, f"larger than the limit of {most_bytes >> 20} MiB")
    # A map does not look like prose, so these options turn off the judging of how plausible the text is.
    decoded = charset_normalizer.from_bytes(
        raw, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise file_error(file, "not a text file in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").translate(_INVISIBLE)
    return text if text.isascii() else _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def _read_bytes(file: Path, most_bytes: int) -> bytes:
    try:
        # Opening a pipe could wait for ever.
        if file.is_file() or not file.exists():
            with file.open("rb") as stream:
                return stream.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise file_error(
            file, f"cannot be read ({getattr(error, 'strerror', error)}); check the path"
        ) from None
    raise file_error(file, "not a regular file; name a file")


def keyword(value: Any) -> Any:
    """`Double blind` and `double-blind` are both `double_blind`."""
    return re.sub(r"[\s_-]+", "_", value.strip().casefold()) if isinstance(value, str) else value
