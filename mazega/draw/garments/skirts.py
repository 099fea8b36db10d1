"""Skirts. Each hangs from the waist, at y = 58."""

from itertools import pairwise

from mazega.draw.garments.outlines import Piece, both, one, whole

_WAIST = "0,58 10.8,58"
_HIP = f"{_WAIST} ~17,68 16.6,82"


def _flare(
    side: str, width: float, hem: float, waves: int, ripple: float = 2.4, rise: float = 0
) -> list[Piece]:
    """A skirt whose `side` leads to a waved hem, with a fold above each wave.

    The hem sags towards the middle, unless it should `rise` there.
    """
    _, top = map(float, side.split()[0].split(","))
    narrow = float(side.split()[1].split(",")[0])
    shares = [1 - step / waves for step in range(waves + 1)]
    points = [(width * s, hem + (0.14 * width - rise) * (1 - s * s)) for s in shares]
    edge, folds = f"{width},{hem}", []
    for (x0, y0), (x, y) in pairwise(points):
        edge += f" ~{(x0 + x) / 2},{(y0 + y) / 2 + ripple} {x},{y}"
        start = f"{x / width * narrow * 1.15},{top + 0.14 * (y - top)}"
        pull, spread = f"~{x * 0.72},{(top + y) / 2}", 0.3 * width / waves
        if x:
            folds.append(f"{start} {pull} {x},{y} {x + spread},{y + 0.2} {pull} {start}")
    middle = one("fold", f"0,{top + 8} -0.8,{points[-1][1]} 0.8,{points[-1][1]}")
    return [*whole("cloth", f"{side} {edge}"), *both("fold", *folds), *middle]


def _pleats() -> list[Piece]:
    hem = [(3.6 * step, 139 - 0.055 * step**2) for step in range(9)]
    folds = [
        f"{x * 0.36},59 ~{x * 0.62},76 {x},{y} {x - 1.5},{y + 0.2} ~{x * 0.58},76 {x * 0.35},59"
        for x, y in hem[1:-1]
    ]
    edge = " ".join(f"{x},{y}" for x, y in reversed(hem))
    return [*whole("cloth", f"{_WAIST} ~18,72 {edge}"), *both("fold", *folds)]


_PENCIL = [
    *whole("cloth", f"{_HIP} ~16,100 12,122 ~6,123.4 0,123.4"),
    *both("seam", "5.4,60 ~7,66 7.4,73"),
    *one("edge", "0,111 0,123.4"),
]

SKIRTS = {
    "mini": [
        *whole("cloth", f"{_WAIST} ~17,68 18.6,94 ~9,96.4 0,96.4"),
        *both("seam", "8,61 ~9,69 15,71", "18.4,91.6 ~9,94 0,94"),
    ],
    "skater": _flare(f"{_WAIST} ~19,70", 32, 100, 3, 3.4),
    "A-line": [
        *whole("cloth", f"{_WAIST} ~17,70 28,120 ~15,125 0,125"),
        *both("seam", "5,60 ~8,80 12,124.2"),
    ],
    "pencil": _PENCIL,
    "pleated": _pleats(),
    "tiered": [
        *_flare("0,116 23,114 ~31,130", 35, 150, 6),
        *_flare("0,86 17,84 ~25,100", 28, 118, 5),
        *_flare(f"{_WAIST} ~19,68", 21.5, 87, 4),
    ],
    "tulip": [
        *one("cloth", "-10.8,58 ~-22,72 ~-20,98 -12.6,115 ~4,108 14,76 10.8,58"),
        *one("cloth", "10.8,58 ~22,72 ~20,98 12.6,115 ~-10,104 -14.4,66 -10.8,58"),
        *one("seam", "-9,61 ~0,78 15,86", "-6,60 ~4,70 15,73", "-11,64 ~-4,88 12,101"),
    ],
    "peplum": [*_PENCIL, *_flare(f"{_WAIST} ~18,63", 23.5, 74, 3)],
    "high-low": [
        *whole("lining", "0,70 17,72 34,146 ~20,157 0,157"),
        *_flare(f"{_WAIST} ~21,72", 34, 146, 4, rise=46),
    ],
    "column": [
        *one(
            "cloth",
            "-10.8,58 ~-17,68 -16.6,82 ~-15,120 -15,164 ~-7,166.4 1.6,166 ~3,130 7.6,106 "
            "~11.6,130 12,165 15,164 ~15,120 16.6,82 ~17,68 10.8,58",
        ),
        *one("seam", "5.4,60 ~8.4,80 7.6,106"),
        *one("fold", "-6,100 -8.6,165.4 -6.4,165.8"),
    ],
    "mermaid": [
        *_flare("0,116 11.6,116 ~14,142", 33, 165, 4),
        *whole("cloth", f"{_HIP} ~16,100 11.8,119 ~6,124 0,125"),
        *both("seam", "5,60 ~9,82 4.6,123.6"),
    ],
    "ball gown": _flare(f"{_WAIST} ~32,64 ~43,112", 46, 163, 4, 3),
}
