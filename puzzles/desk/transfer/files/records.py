from puzzles.desk.transfer.files.reading import MAX_BYTES, MAX_MEGABYTES, MAX_ROWS
from solver.formats.records import (
    FileProblem,
    Record,
    Records,
    ValueProblem,
    WithReading,
    columns,
    shortened,
)

__all__ = [
    "MAX_BYTES",
    "MAX_MEGABYTES",
    "MAX_ROWS",
    "FileProblem",
    "Record",
    "Records",
    "ValueProblem",
    "WithReading",
    "columns",
    "shortened",
]
