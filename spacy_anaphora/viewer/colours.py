"""A colour for each entity, which none of its neighbours in the text has."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

_PALETTE = "e0dad2 c9e3fb ffdcab c6ecd2 f8cfe3 f6f0a4 dcd3f8 bdeeee fbc9bd dde6b4".split()
# So many mentions apart, two entities still get different colours if the palette has them.
_NEAR = 6
_GOLDEN_ANGLE = 137.508

Numbered = dict[tuple[int, int], int]
"""The number of the entity, for the range of each mention."""


def choose_colours(sides: Sequence[Numbered]) -> dict[int, int]:
    """For each number. The largest entities choose first, and the palette grows if it must."""
    touching: dict[int, set[int]] = defaultdict(set)
    near: dict[int, set[int]] = defaultdict(set)
    for numbers in sides:
        for one, other, touches in _neighbours(numbers):
            found = touching if touches else near
            found[one].add(other)
            found[other].add(one)
    colours: dict[int, int] = {}
    for number, _ in Counter(n for numbers in sides for n in numbers.values()).most_common():
        barred = {colours.get(other) for other in touching[number]}
        shunned = {colours.get(other) for other in near[number]}
        usual = ((number + step) % len(_PALETTE) for step in range(len(_PALETTE)))
        free = sorted((each for each in usual if each not in barred), key=shunned.__contains__)
        colours[number] = free[0] if free else next(n for n in count() if n not in barred)
    return colours


def style_colours(colours: Iterable[int]) -> str:
    return "".join(f".colour-{n} {{ --tint: {_tint(n)}; }}\n" for n in sorted(set(colours)))


def _tint(colour: int) -> str:
    if colour < len(_PALETTE):
        return f"#{_PALETTE[colour]}"
    return f"hsl({colour * _GOLDEN_ANGLE % 360:.0f} 65% {72 + colour % 2 * 5}%)"


def _neighbours(numbers: Numbered) -> Iterator[tuple[int, int, bool]]:
    """Two entities, and whether their mentions touch: one holds the other, or is next to it."""
    recent: deque[int] = deque(maxlen=_NEAR)
    around: list[tuple[int, int]] = []
    for (start, end), number in sorted(numbers.items(), key=lambda each: (each[0][0], -each[0][1])):
        yield from ((number, other, True) for _, other in around)
        yield from ((number, other, False) for other in recent)
        around = [(stop, other) for stop, other in around if stop > start] + [(end, number)]
        recent.append(number)
