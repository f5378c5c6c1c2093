"""The sample board, written out in any symbols and layout."""

from tests.solver.strategies import SAMPLE

BITS = [[int(cell == "b") for cell in row] for row in SAMPLE.rows]


def grid(white="0", black="1", between="", before="", after="", joint="\n"):
    """`before` may hold {0}, {1} or {2}: the row's number from 0 or from 1, or its letter."""
    return joint.join(
        before.format(y, y + 1, "ABCD"[y]) + between.join((white, black)[x] for x in row) + after
        for y, row in enumerate(BITS)
    )
