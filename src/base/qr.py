"""QR codes (ISO/IEC 18004) in byte mode at level M, which survives about 15% damage.

The bytes get a header and error correction, and snake through the square around its fixed
patterns. One of eight masks is laid over them: whichever leaves the least to confuse a scanner.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, pairwise, product, zip_longest

Grid = list[list[bool]]  # rows of modules; true is dark
_Modules = dict[tuple[int, int], bool]  # by row and column

# For each version, from 1: how many blocks the data is cut into, and each one's correction bytes.
_BLOCKS = (1, 1, 1, 2, 2, 4, 4, 4, 5, 5, 5, 8, 9, 9, 10, 10, 11, 13, 14, 16)
_CORRECTION = (10, 16, 26, 18, 24, 16, 18, 22, 22, 26, 30, 22, 22, 24, 24, 28, 28, 26, 26, 26)
VERSIONS = range(1, len(_BLOCKS) + 1)  # a larger one would be too fine for a label
QUIET = 4  # the light margin that a scanner needs, in modules

# A mask flips the modules for which this is 0.
MASKS: tuple[Callable[[int, int], int], ...] = (
    lambda row, column: (row + column) % 2,
    lambda row, column: row % 2,
    lambda row, column: column % 3,
    lambda row, column: (row + column) % 3,
    lambda row, column: (row // 2 + column // 3) % 2,
    lambda row, column: row * column % 2 + row * column % 3,
    lambda row, column: (row * column % 2 + row * column % 3) % 2,
    lambda row, column: ((row + column) % 2 + row * column % 3) % 2,
)


def encode(data: bytes, mask: int | None = None) -> Grid:
    """The smallest code that holds the data, with its margin, under the best mask or this one."""
    version = next((each for each in VERSIONS if len(data) <= capacity(each)), None)
    if version is None:
        raise ValueError(f"{len(data)} bytes do not fit in a code")
    bits = "".join(f"{byte:08b}" for byte in _with_correction(_message(data, version), version))
    tried = range(len(MASKS)) if mask is None else [mask]
    grid = min((_drawn(bits, version, each) for each in tried), key=_penalty)
    side, above = [False] * QUIET, [[False] * (len(grid) + 2 * QUIET)] * QUIET
    return [*above, *(side + row + side for row in grid), *above]


def capacity(version: int) -> int:
    """In bytes. The header takes four bits and the length."""
    return _data_bytes(version) - 1 - _length_bits(version) // 8


def svg(grid: Grid) -> str:
    runs = (
        f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(grid)
        for run in re.finditer(b"\1+", bytes(row))
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(grid)} {len(grid)}" '
        'shape-rendering="crispEdges"><rect width="100%" height="100%" fill="#fff"/>'
        f'<path d="{"".join(runs)}"/></svg>'
    )


def text_lines(grid: Grid) -> list[str]:
    """Two rows to a line, for light letters on a dark screen."""
    pairs = zip_longest(grid[::2], grid[1::2], fillvalue=grid[0])
    return ["".join("█▀▄ "[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]


def _length_bits(version: int) -> int:
    return 8 if version < 10 else 16


def _data_bytes(version: int) -> int:
    return len(_path(version)) // 8 - _BLOCKS[version - 1] * _CORRECTION[version - 1]


def _message(data: bytes, version: int) -> bytes:
    """Byte mode is 0100. Four zeros end the data, and two bytes in turn fill the rest."""
    bits = f"0100{len(data):0{_length_bits(version)}b}{''.join(f'{b:08b}' for b in data)}0000"
    room = _data_bytes(version)
    return (int(bits, 2).to_bytes(len(bits) // 8) + b"\xec\x11" * room)[:room]


def _with_correction(message: bytes, version: int) -> list[int]:
    """The blocks are dealt out a byte each in turn, so that a smudge costs each only a little."""
    count, blocks = _BLOCKS[version - 1], []
    for left in range(count, 0, -1):  # so the longer blocks come last
        length = len(message) // left
        blocks.append(message[:length])
        message = message[length:]
    checks = [_reed_solomon(block, _CORRECTION[version - 1]) for block in blocks]
    turns = [*zip_longest(*blocks), *zip(*checks, strict=True)]
    return [byte for turn in turns for byte in turn if byte is not None]


def _reed_solomon(block: bytes, length: int) -> list[int]:
    """What is left when the block is divided by (x - 1)(x - 2)(x - 4)..., in the field of bytes."""
    divisor, root = [1], 1
    for _ in range(length):
        divisor = [a ^ _times(b, root) for b, a in pairwise([0, *divisor, 0])]
        root = _times(root, 2)
    rest = [*block, *[0] * length]
    for start in range(len(block)):
        factor = rest[start]
        for position, term in enumerate(divisor, start):
            rest[position] ^= _times(term, factor)
    return rest[len(block) :]


@cache
def _times(a: int, b: int) -> int:
    result = 0
    for bit in range(8):
        result ^= (a << bit) * (b >> bit & 1)
    return _remainder(result, 0b100011101)


def _remainder(value: int, divisor: int) -> int:
    """Long division in which subtracting is exclusive or."""
    while value.bit_length() >= divisor.bit_length():
        value ^= divisor << (value.bit_length() - divisor.bit_length())
    return value


def _with_check_bits(value: int, divisor: int) -> int:
    shifted = value << (divisor.bit_length() - 1)
    return shifted | _remainder(shifted, divisor)


def _size(version: int) -> int:
    return 17 + 4 * version


@cache
def _fixed(version: int, mask: int) -> _Modules:
    """Everything but the data: what a scanner finds the code by, and its version and mask."""
    size, modules = _size(version), _Modules()

    def rings(row: int, column: int, dark: str) -> None:
        for down, right in product(range(1 - len(dark), len(dark)), repeat=2):
            if 0 <= row + down < size and 0 <= column + right < size:
                modules[row + down, column + right] = dark[max(abs(down), abs(right))] == "1"

    for corner in ((3, 3), (3, size - 4), (size - 4, 3)):
        rings(*corner, "11010")
    for row, column in product(_alignment_centres(version), repeat=2):
        if (row, column) not in modules:
            rings(row, column, "101")
    for n in range(8, size - 8):  # the two dotted timing lines
        modules[6, n] = modules[n, 6] = n % 2 == 0
    modules[size - 8, 8] = True

    format_bits = _with_check_bits(mask, 0b10100110111) ^ 0b101010000010010  # level M is 00
    near = [(n, 8) for n in (0, 1, 2, 3, 4, 5, 7, 8)] + [(8, n) for n in (7, 5, 4, 3, 2, 1, 0)]
    far = [(8, size - 1 - n) for n in range(8)] + [(size - 7 + n, 8) for n in range(7)]
    for n in range(15):
        modules[near[n]] = modules[far[n]] = bool(format_bits >> n & 1)
    version_bits = _with_check_bits(version, 0b1111100100101)
    for n in range(18 if version >= 7 else 0):
        across, along = n // 3, size - 11 + n % 3
        modules[across, along] = modules[along, across] = bool(version_bits >> n & 1)
    return modules


def _alignment_centres(version: int) -> list[int]:
    """Even steps back from the far side, and then the timing line."""
    if version == 1:
        return []
    last, gaps = _size(version) - 7, version // 7 + 1
    step = -(-(last - 6) // (2 * gaps)) * 2
    return [6, *(last - step * n for n in range(gaps))]


@cache
def _path(version: int) -> list[tuple[int, int]]:
    """The data's modules in order: two columns at a time from the right, up and then down."""
    size, fixed = _size(version), _fixed(version, 0)
    columns = [column for column in reversed(range(size)) if column != 6]
    path = []
    for n in range(0, len(columns), 2):
        rows = range(size) if n % 4 else reversed(range(size))
        path += [place for place in product(rows, columns[n : n + 2]) if place not in fixed]
    return path


def _drawn(bits: str, version: int, mask: int) -> Grid:
    path, modules, span = _path(version), dict(_fixed(version, mask)), range(_size(version))
    for place, bit in zip(path, bits.ljust(len(path), "0"), strict=True):
        modules[place] = (bit == "1") != (MASKS[mask](*place) == 0)
    return [[modules[row, column] for column in span] for row in span]


def _penalty(grid: Grid) -> int:
    """For long runs, false corner patterns, squares of one colour, and too much of one colour."""
    points = 0
    for line in _lines(grid):
        points += sum(n - 2 for _, run in groupby(line) if (n := len(list(run))) >= 5)
        points += 40 * sum(f"0000{line}0000".count(f) for f in ("00001011101", "10111010000"))
    for upper, lower in pairwise(grid):
        squares = zip(upper, upper[1:], lower, lower[1:], strict=False)
        points += 3 * sum(a == b == c == d for a, b, c, d in squares)
    dark_percent = 100 * sum(map(sum, grid)) / len(grid) ** 2
    return points + 10 * int(abs(dark_percent - 50) / 5)


def _lines(grid: Grid) -> Iterator[str]:
    for line in (*grid, *zip(*grid, strict=True)):
        yield "".join("01"[dark] for dark in line)
