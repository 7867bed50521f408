"""Writing files so that a crash never leaves half of one."""

import os
import uuid
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], data: str | bytes) -> None:
    """Replace the file in one step, making its folder if need be. Text is written as UTF-8."""
    target = Path(path).resolve()
    payload = data.encode() if isinstance(data, str) else data
    if target.exists() and not target.is_file() and not target.is_dir():
        # Renaming onto a pipe or a device, such as /dev/null, would replace it.
        target.write_bytes(payload)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(payload)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def refuse_to_replace(*paths: str | os.PathLike[str]) -> None:
    """Call this before a command does its work, with every file that it will write.

    Raises:
        ValueError: One of the files exists. A pipe or a device, such as /dev/null, may be written to.
    """
    for path in map(Path, paths):
        if path.is_file() or path.is_dir():
            raise ValueError(f"{path} already exists; choose another name, or pass --overwrite")
