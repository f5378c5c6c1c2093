import json
from dataclasses import replace
from random import Random

import pytest
from django.core.management import call_command

from solver import Board, BoardError, GenerationError, Geometry, OptionError, proofs, solve
from solver.compose import NoFit, changed_cells, fit, is_balanced
from solver.difficulty import LABELS, rate
from solver.geometry import cells_of
from solver.shapes import SHAPES, with_shape

BELL = Board.parse("wwwbwww/wwbbbww/wbbbbbw/wbbbbbw/wbbbbbw/bbbbbbb/wwwbwww")
QUICK = 0.15


def distances(picture, boards):
    return [len(changed_cells(picture, board)) for board in boards]


@pytest.mark.parametrize("seed", range(6))
def test_the_first_fit_of_a_small_picture_is_the_true_nearest(seed):
    picture = Board(Geometry(4, 3), Random(seed).getrandbits(12))
    playable = [
        Board(picture.geometry).press(*cells_of(presses))
        for presses in range(1, 1 << 12)
        if presses.bit_count() <= 3
    ]
    assert distances(picture, fit(picture, par=3))[0] == min(distances(picture, playable))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("wrap", [False, True])
def test_fits_keep_the_geometry_the_par_and_the_locked_tokens(shape, wrap):
    geometry = with_shape(replace(BELL.geometry, holes=1 | 1 << 24, wrap=wrap), shape)
    picture, keep = Board(geometry, BELL.black & geometry.tokens), range(7)
    boards = fit(picture, par=12, keep=keep, effort=QUICK)
    assert len(set(boards)) == 4
    assert distances(picture, boards) == sorted(distances(picture, boards))
    for board in boards:
        assert board.geometry == geometry
        assert not set(keep) & set(changed_cells(picture, board))
        assert 1 <= solve(board).length <= 12
        proofs.verify(solve(board))


@pytest.mark.parametrize("label", LABELS)
def test_fits_have_the_coachs_label(label):
    assert {rate(board).label for board in fit(BELL, difficulty=label, effort=QUICK)} == {label}


def test_a_range_of_pars_a_technique_and_a_veto_are_all_met():
    asked = {"par": (9, 11), "technique": "one-guess", "effort": QUICK}
    vetoed = fit(BELL, **asked)[0]
    for board in fit(BELL, accept=vetoed.__ne__, **asked):
        assert board != vetoed
        assert (9 <= rate(board).par <= 11, rate(board).technique) == (True, "one-guess")


def test_a_picture_that_already_fits_comes_back_unchanged():
    picture = Board(Geometry(6, 6)).press(7, 20, 33)
    assert fit(picture, par=5, effort=QUICK)[0] == picture


def test_a_blank_picture_never_gives_the_solved_board():
    assert not any(board.is_solved for board in fit(Board(Geometry(3, 3)), par=2))


def test_symmetric_fits_take_the_places_after_the_very_nearest():
    boards = fit(BELL, par=12)
    assert all(is_balanced(BELL, board) for board in boards[1:])
    assert not is_balanced(BELL, Board(BELL.geometry, BELL.black ^ 1))


def test_a_seed_repeats_its_answer_and_other_seeds_vary():
    answers = [fit(BELL, par=8, rng=Random(seed), effort=0.03) for seed in (1, 1, 2, 3)]
    assert answers[0] == answers[1]
    assert len({tuple(answer) for answer in answers}) > 1


def test_where_nothing_fits_the_nearest_miss_is_given():
    with pytest.raises(NoFit, match="par 1–2 that keeps the locked tokens") as miss:
        fit(BELL, par=2, keep=range(49))
    assert miss.value.nearest == BELL
    with pytest.raises(NoFit, match="No easy 7×7 board of par 9–11") as miss:
        fit(BELL, par=(9, 11), difficulty="easy", effort=QUICK)
    assert 9 <= solve(miss.value.nearest).length <= 11


def test_an_unsolvable_picture_that_is_all_locked_has_no_nearest():
    with pytest.raises(NoFit) as miss:
        fit(Board(Geometry(4, 4), 1), keep=range(16))
    assert miss.value.nearest is None


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"par": 0}, OptionError, "Par starts at 1"),
        ({"count": 0}, OptionError, "count is from 1 to 20"),
        ({"keep": [49]}, BoardError, "Cell 49 is not on"),
        ({"difficulty": "tricky"}, GenerationError, "not 'tricky'"),
    ],
)
def test_a_bad_request_names_its_cause(options, error, words):
    with pytest.raises(error, match=words):
        fit(BELL, **options)


def test_the_command_answers_each_picture_on_a_line(tmp_path, capsys):
    (tmp_path / "pictures.txt").write_text("Arrow\n.#.\n###\n.#.\n\nDot\n#...\n....\n....\n....\n")
    keep = ",".join(map(str, range(9)))
    call_command("fit", str(tmp_path / "pictures.txt"), "--par=1", f"--keep={keep}", "--json")
    arrow, dot = map(json.loads, capsys.readouterr().out.splitlines())
    rows = ["wbw", "bbb", "wbw"]
    only = {"board": rows, "wrap": False, "par": 1, "difficulty": "easy", "changed": []}
    assert arrow == {"fits": [only]}
    assert dot["fits"] == []
    assert dot["notice"] == "No 4×4 board of par 1 that keeps the locked tokens could be found."
    assert dot["nearest"]["par"] > 1


def test_the_command_draws_the_changed_tokens(tmp_path, capsys):
    (tmp_path / "picture.txt").write_text("bbw/bbb/wbw")
    call_command("fit", str(tmp_path / "picture.txt"), "--par=1", "--count=1")
    drawn = capsys.readouterr().out
    assert "Par 1, easy, with 1 token changed:" in drawn
    assert " 1 [w] b  w" in drawn


def test_symmetric_fits_can_be_required():
    assert all(is_balanced(BELL, one) for one in fit(BELL, par=8, symmetric=True, effort=QUICK))
    with pytest.raises(NoFit, match="No symmetric 7×7 board"):
        fit(Board(BELL.geometry, BELL.black ^ 1), symmetric=True)
