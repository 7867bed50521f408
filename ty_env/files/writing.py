"""Writing files so that a crash never leaves half of one."""

import os
import uuid
from contextlib import suppress
from pathlib import Path

from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_fixed


def write_atomically(path: str | os.PathLike[str], data: str | bytes) -> None:
    """Replace the file in one step, making its folder if need be. Text is written as UTF-8."""
    target = Path(path).resolve()
    payload = data.encode() if isinstance(data, str) else data
    if target.exists() and not target.is_file() and not target.is_dir():
        # Renaming onto a pipe or a device, such as /dev/null, would replace it.
        target.write_bytes(payload)
        return
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(payload)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


@retry(
    retry=retry_if_exception_type(PermissionError),
    stop=stop_after_delay(2),
    wait=wait_fixed(0.05),
    reraise=True,
)
def _replace(draft: Path, target: Path) -> None:
    """Windows refuses for as long as another program has the target open."""
    draft.replace(target)


def refuse_to_replace(*paths: str | os.PathLike[str]) -> None:
    """Call this before a command does its work, with every file that it will write.

    Raises:
        ValueError: One of the files exists. A pipe or a device, such as /dev/null, may be written to.
    """
    for path in map(Path, paths):
        if path.is_file() or path.is_dir():
            raise ValueError(f"{path} already exists; choose another name, or pass --overwrite")
