from puzzles.core.parts import Part
from puzzles.models import Preview
from puzzles.models.upload import Upload

PART = Part((Preview, Upload))
