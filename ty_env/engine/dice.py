"""Counter-based dice whose arithmetic fits in 63 bits, so that Python and machine code roll alike."""

from ty_env.engine.jit import inline, rule
from ty_env.engine.records.game import Dice, Flow

LOW = 0xFFFF_FFFF


@inline
def mix(word: int) -> int:
    """A 32-bit permutation, with the multipliers found by Chris Wellons's hash prospector."""
    word &= LOW
    word = (word ^ word >> 16) * 0x21F0AAAD & LOW
    word = (word ^ word >> 15) * 0x735A2D97 & LOW
    return word ^ word >> 15


@rule
def seed_dice(dice: Dice, seed: int) -> None:
    """Three Feistel rounds: no two seeds share a stream, and neighbours are unrelated."""
    low = seed & LOW ^ mix((seed >> 32) + 0x3C6EF372)
    dice.salt = seed >> 32 ^ mix(low + 0x510E527F)
    dice.key = low ^ mix(dice.salt + 0x1F83D9AB)
    dice.count = dice.given_count = 0
    dice.paired = False


@inline
def sync_dice(dice: Dice, flow: Flow, occasion: int) -> None:
    """Paired dice roll alike on the same occasion, whatever was rolled before it."""
    if dice.paired:
        dice.count = mix(mix(flow.turn << 12 | flow.phase << 8 | flow.phasing << 6 | flow.stage) + occasion)


@inline
def random_word(dice: Dice) -> int:
    dice.count = dice.count + 1 & LOW
    return mix(mix(dice.count * 0x61C88647 + dice.key) ^ dice.salt)


@rule
def random_seed(dice: Dice) -> int:
    high = random_word(dice) >> 1
    return high << 32 | random_word(dice)


@inline
def random_share(dice: Dice) -> float:
    return random_word(dice) / (LOW + 1)


@rule
def pick(dice: Dice, count: int) -> int:
    """One of 0 to `count` - 1. A given roll of 1 picks the first."""
    if count == 1:
        return 0
    if dice.given_count > 0:
        dice.given_count -= 1
        return (dice.given[dice.given_count] - 1) % count
    return random_word(dice) * count >> 32


@inline
def roll(dice: Dice) -> int:
    return pick(dice, 6) + 1


@inline
def roll_two(dice: Dice) -> int:
    return roll(dice) + roll(dice)
