"""Writing the short texts in a host's records."""

from ty_env.engine.jit import copy, rule, zero
from ty_env.engine.records.codes import MAX_UNITS, NONE
from ty_env.engine.records.game import Game
from ty_env.portable.interface.memory import Battle
from ty_env.portable.interface.records import TEXT_SIZE, Name, Text

ZERO = ord("0")


@rule
def length_of(text: Text) -> int:
    """Without the bound, LLVM would call strlen, which WebAssembly lacks."""
    length = 0
    while length < TEXT_SIZE - 1 and text.chars[length] != 0:
        length += 1
    return length


@rule
def add_char(text: Text, char: int) -> None:
    length = length_of(text)
    if length < TEXT_SIZE - 1:
        text.chars[length] = char


@rule
def add_text(text: Text, more: Text) -> None:
    for place in range(length_of(more)):
        add_char(text, more.chars[place])


@rule
def highest_place(number: int) -> int:
    """The value of the first digit's place in a number that is not negative: 1, 10, 100 and so on."""
    place = 1
    while number // place >= 10:
        place *= 10
    return place


@rule
def add_number(text: Text, number: int) -> None:
    place = highest_place(number)
    while place > 0:
        add_char(text, ZERO + number // place % 10)
        place //= 10


@rule
def write_id_and_type(battle: Battle, label: int, kind: int, id: Text, type: Text) -> None:
    zero(id)
    for place in range(8):
        id.chars[place] = label >> 8 * place & 0xFF
    if kind == NONE:
        zero(type)
    else:
        copy(type, battle.types[kind])


@rule
def write_name(battle: Battle, view: Game, index: int, name: Name) -> None:
    """The index may be NONE."""
    if index == NONE:
        zero(name)
        name.row = NONE
    else:
        name.row = index % MAX_UNITS
        write_id_and_type(battle, view.units[index].label, view.units[index].kind, name.id, name.type)
