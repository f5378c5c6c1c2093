from puzzles.core.parts import Part
from puzzles.insights import totals

PART = Part(before_deletion=totals.keep_share_of)
