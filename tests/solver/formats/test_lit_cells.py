import json

import pytest

from solver import Board, BoardError, formats


@pytest.mark.parametrize(
    ("fields", "board"),
    [
        ({"name": "Two", "rows": 2, "columns": 3, "on": [1, 5]}, "wbw/wwb"),
        ({"width": 2, "height": 3, "lit": [0]}, "bw/ww/ww"),
        ({"rows": "2", "columns": 2.0, "on": ["1", 2.0]}, "wb/bw"),
        ({"size": 2, "on": []}, "ww/ww"),
    ],
)
def test_a_size_with_lit_cells_is_a_board(fields, board):
    (reading,) = formats.read(json.dumps([fields]))
    assert str(Board(reading.geometry, reading.black)) == board
    assert reading.notes == ("The lit cells were counted from 0, row by row.",)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"size": 2, "on": [4]}, "row by row from 0 to 3, not '4'"),
        ({"size": 2, "on": [[0, 1]]}, "from 0 to 3"),
        ({"size": 2, "on": [0, 1, 1, 0]}, "Cell 1 is listed twice"),
        ({"rows": None, "columns": 2, "on": []}, "1 to 32 rows and columns, not"),
        ({"size": 10**9, "on": []}, "1 to 32 rows"),
        ({"rows": 4, "columns": 4, "lamps": [1]}, 'no "board".* "columns", with the lit cells'),
    ],
)
def test_any_other_object_is_refused_with_its_cause(fields, cause):
    with pytest.raises(BoardError, match=cause):
        formats.read(json.dumps(fields))
