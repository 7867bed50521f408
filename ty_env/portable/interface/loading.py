"""Checking and unpacking a data file, which holds a battle or the bots. `data_files.py` writes them.

The file is a header of `HEADER` bytes and then runs. A run is two 32-bit counts, of zeros and of other
bytes, followed by those other bytes. Every number is little-endian.
"""

from enum import IntEnum

from ty_env.engine.jit import inline, rule
from ty_env.engine.players.network import is_valid_network
from ty_env.engine.records.network import network_at
from ty_env.portable.interface.exports import BUILD, Error, exported
from ty_env.portable.interface.memory import Battle, Bots, Holds, bots_at, bytes_at, heading_at
from ty_env.portable.interface.records import size_of

NAME = "ty-env kit data"
VERSION = 1
MAGIC = f"{NAME}\n".encode()
HEADER = 48
MAX_SIZE = 1 << 29
HAS_PACKS = False
"""The compiler sets this for a library with the optional rules."""

_MAGIC = tuple(MAGIC)
_BATTLE_SIZE, _BOTS_SIZE = size_of(Battle), size_of(Bots)


class Header(IntEnum):
    """Where each number lies. `BUILD` has 8 bytes and the rest 4."""

    CHECKSUM = 16
    """The CRC-32 of all that follows it."""
    VERSION = 20
    BUILD = 24
    HOLDS = 32
    PACKED = 36
    """1 for a battle with a rule pack."""
    SIZE = 40
    """Of the unpacked data."""
    FILE_SIZE = 44


@rule
def _number(file: int, start: int, length: int) -> int:
    number = 0
    for place in range(length):
        number |= (bytes_at(file).at[start + place] & 0xFF) << 8 * place
    return number


@inline
def _crc32(file: int, start: int, stop: int) -> int:
    crc = 0xFFFF_FFFF
    for place in range(start, stop):
        crc ^= bytes_at(file).at[place] & 0xFF
        for _ in range(8):
            crc = crc >> 1 ^ 0xEDB8_8320 & -(crc & 1)
    return crc ^ 0xFFFF_FFFF


@rule
def _header_fault(file: int, file_size: int) -> int:
    if not HEADER <= file_size <= MAX_SIZE:
        return Error.DAMAGED
    for place in range(len(_MAGIC)):
        if bytes_at(file).at[place] != _MAGIC[place]:
            return Error.DAMAGED
    if _number(file, Header.VERSION, 4) != VERSION or _number(file, Header.BUILD, 8) != BUILD:
        return Error.OTHER_VERSION
    holds, size = _number(file, Header.HOLDS, 4), _number(file, Header.SIZE, 4)
    if _number(file, Header.FILE_SIZE, 4) != file_size or not Holds.BATTLE <= holds <= Holds.BOTS:
        return Error.DAMAGED
    if not (_BATTLE_SIZE if holds == Holds.BATTLE else _BOTS_SIZE) <= size <= MAX_SIZE:
        return Error.DAMAGED
    return Error.NEEDS_PACKS if _number(file, Header.PACKED, 4) != 0 and not HAS_PACKS else 0


@rule
def _unpack(file: int, file_size: int, memory: int, size: int) -> bool:
    """Whether the runs fill exactly that size. With no memory, nothing is written."""
    read, written = HEADER, 0
    while read + 8 <= file_size:
        zeros, others = _number(file, read, 4), _number(file, read + 4, 4)
        read += 8
        if read + others > file_size or written + zeros + others > size:
            return False
        if memory != 0:
            target, source = bytes_at(memory + written), bytes_at(file + read)
            for place in range(zeros):
                target.at[place] = 0
            for place in range(others):
                target.at[zeros + place] = source.at[place]
        read, written = read + others, written + zeros + others
    return read == file_size and written == size


@rule
def _place_networks(memory: int, size: int) -> bool:
    """Turn each network's offset into its address. False if one does not fit."""
    bots = bots_at(memory)
    for place in range(len(bots.scripts)):
        offset, length = bots.scripts[place].network, bots.network_sizes[place]
        if offset != 0:
            if not (_BOTS_SIZE <= offset < size and 0 <= length <= size - offset and offset % 8 == 0):
                return False
            if not is_valid_network(network_at(memory + offset), length):
                return False
            bots.scripts[place].network = memory + offset
    return True


@exported("const void *", "int32_t", "void *", "int32_t")
def ty_load(file: int, file_size: int, memory: int, size: int) -> int:
    """Check and unpack the contents of a battle's file or of bots.bin. Returns the bytes that they need.

    Call it first with null memory, to learn that size. The file is not needed afterwards. The memory must
    stay where it is while any game uses it, and any number of games and threads may share it.
    """
    if file == 0 or memory % 8 != 0:
        return Error.BAD_ARGUMENT
    fault = _header_fault(file, file_size)
    if fault != 0:
        return fault
    needed, checksum = _number(file, Header.SIZE, 4), _number(file, Header.CHECKSUM, 4)
    if checksum != _crc32(file, Header.VERSION, file_size) or not _unpack(file, file_size, 0, needed):
        return Error.DAMAGED
    if memory == 0:
        return needed
    if size < needed:
        return Error.SHORT_BUFFER
    if memory < file + file_size and file < memory + needed:
        return Error.BAD_ARGUMENT
    _unpack(file, file_size, memory, needed)
    heading, holds = heading_at(memory), _number(file, Header.HOLDS, 4)
    heading.tag = 0
    if holds == Holds.BOTS and not _place_networks(memory, needed):
        return Error.DAMAGED
    heading.tag, heading.address, heading.checksum = BUILD + holds, memory, checksum
    return needed
