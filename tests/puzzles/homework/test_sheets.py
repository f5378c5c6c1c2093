import re

from django.test import Client
from django.urls import reverse

from puzzles.homework import contents
from puzzles.packs import editing
from solver import Board, Geometry
from tests.factories import NOON, TODAY
from tests.homework_factories import set_work
from tests.pack_factories import make_pack
from tests.pupil_factories import client_of


def drawn(page):
    """Each board and the cells that are crossed on it, read back from its picture."""
    boards = []
    for figure in page.text.split("<figure")[1:]:
        tokens = re.findall(r'<circle( class="black")? cx="(\d+)" cy="(\d+)"', figure)
        width, height = (max(int(token[axis]) for token in tokens) for axis in (1, 2))
        black = sum(1 << cell for cell, (is_black, *_) in enumerate(tokens) if is_black)
        crosses = re.findall(r'd="M(\d+) (\d+)m', figure)
        cells = [(int(row) - 1) * width + int(column) - 1 for column, row in crosses]
        boards.append((Board(Geometry(width, height), black), cells))
    return boards


def test_the_key_solves_the_worksheet_at_par_and_only_the_teacher_has_it(school):
    for held, count in ((2, 2), (contents.lessons(["crosses", "order"]), 3)):
        work = set_work(school.league, held)
        sheet, key = (
            reverse(name, args=[school.league.pk, work.pk])
            for name in ("assignment_worksheet", "assignment_key")
        )
        ana, answers = client_of(school.ana), client_of(school.teacher).get(key)
        assert drawn(ana.get(sheet)) == [(board, []) for board, _ in drawn(answers)]
        assert [board.press(*cells).is_solved for board, cells in drawn(answers)] == [True] * count
        pars = [int(par) for par in re.findall(r"Par (\d+)", answers.text)]
        assert [len(cells) for _, cells in drawn(answers)] == pars
        assert ana.get(key).status_code == client_of(school.cy).get(key).status_code == 403


def test_a_packs_key_is_kept_from_pupils_signed_in_or_out(school):
    key = reverse("pack_key", args=[make_pack(1).slug])
    assert client_of(school.ana).get(key).status_code == 403
    assert Client().get(key).url.startswith("/accounts/login/")


def test_a_key_leaves_out_the_readers_own_homework_and_boards_that_have_not_opened(school):
    pack = make_pack(3)
    editing.set_opening(pack, TODAY.replace(day=2), True, NOON)
    set_work(school.league, contents.from_pack(pack.slug, [1]), allows_help=False)
    key = client_of(school.cy).get(reverse("pack_key", args=[pack.slug]))
    assert [cells for _, cells in drawn(key)] == [[], pack.puzzles()[1].solution]
    assert len(drawn(Client().get(reverse("pack_worksheet", args=[pack.slug])))) == 2


def test_a_key_leaves_out_a_board_that_has_become_a_daily(school):
    work = set_work(school.league, contents.Contents(puzzles=[]))
    work.boards.create(number=1, puzzle=school.daily.puzzle)
    key = client_of(school.teacher).get(reverse("assignment_key", args=[school.league.pk, work.pk]))
    assert drawn(key) == [(school.daily.puzzle.board, [])]
