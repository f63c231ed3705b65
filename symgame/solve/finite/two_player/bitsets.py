"""Sets of small whole numbers, such as strategies or labels, each held as the bits of one integer, its mask."""

import itertools
from collections.abc import Iterator, Sequence


def bits(mask: int) -> list[int]:
    """The powers of two that add up to the mask."""
    found = []
    while mask:
        found.append(lowest := mask & -mask)
        mask ^= lowest
    return found


def members(mask: int) -> list[int]:
    """The places of the mask's bits, rising."""
    found = []
    while mask:
        found.append(place := mask.bit_length() - 1)
        mask ^= 1 << place
    return found[::-1]


def subsets(mask: int, size: int) -> Iterator[int]:
    return map(sum, itertools.combinations(bits(mask), size))


def as_mask(flags: Sequence[bool]) -> int:
    return int(bytes(flags[::-1]).translate(bytes.maketrans(b"\0\1", b"01")), 2)


def holders_of(masks: Sequence[int]) -> dict[int, int]:
    """The transpose: for each bit, a mask of the places in the list that have it."""
    width = max(masks, default=0).bit_length()
    digits = "".join([format(mask, f"0{width}b") for mask in reversed(masks)])
    return {1 << k: int(digits[width - 1 - k :: width], 2) for k in range(width)}


def holding(holders: dict[int, int], mask: int, among: int) -> int:
    """The places among these that have every bit of the mask."""
    while mask and among:
        lowest = mask & -mask
        among &= holders.get(lowest, 0)
        mask ^= lowest
    return among
