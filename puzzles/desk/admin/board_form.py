"""The editor's form, and the check that runs as a board is drawn."""

from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from typing import Any

from django import forms
from django.http import HttpRequest, JsonResponse, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from puzzles.boards import analysis, proving, reading
from puzzles.boards.examples import EXAMPLE_KEYS
from puzzles.core.errors import Conflict, RuleError
from puzzles.desk import library, misfits
from puzzles.desk.admin import base
from puzzles.models import Puzzle
from puzzles.models.puzzle import MAX_SIDE, MIN_SIDE, TECHNIQUE_CHOICES
from puzzles.players.models import Player
from puzzles.web.identity import staff
from puzzles.web.staff.conflicts import ConflictCheckedForm
from solver import Board, solve
from solver.repair import repair_to_a_puzzle
from solver.symmetry import canonical_key

MAX_TEXT = 20_000


class CreditForm(ConflictCheckedForm[Puzzle]):
    """All that can change while the board is locked, or hidden from this curator."""

    warns_when_untouched = True
    new_board: Board | None = None
    # Another curator has saved a different board since this page was opened.
    is_overtaken = False
    # And this curator has drawn a third, which stays in the editor.
    keeps_drawing = False
    # The fingerprint of a new board that is far from its day's recipe, for the curator to confirm.
    far_board = ""

    class Meta:
        model = Puzzle
        fields = library.WORDS
        widgets = {"note": forms.Textarea({"rows": 2, "class": "prose", "dir": "auto"})}

    def clean_note(self) -> str:
        return " ".join(self.cleaned_data["note"].split())


class BoardForm(CreditForm):
    """The text is the board. The editor on the page only reads and rewrites it."""

    curator: Player
    starts_from = dict.fromkeys(["board", "black", "wrap", "shapes"], "seen")

    board = forms.CharField(
        label="Board as text",
        max_length=MAX_TEXT,
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false", "autocapitalize": "off"}),
    )
    black = forms.CharField(label="Symbol for black", required=False, max_length=8)
    # The stored board when the page was opened, so that one curator never undoes another's edit.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    wrap = forms.BooleanField(required=False, widget=forms.HiddenInput)
    shapes = forms.RegexField(
        r"\A[0-9]{0,2}([ ,][0-9]{0,2})*\Z",
        required=False,
        strip=False,
        max_length=2 * MAX_TEXT,
        widget=forms.HiddenInput,
        error_messages={"invalid": "The flip shapes are garbled."},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        puzzle = self.instance
        self.initial = {
            **self.initial,
            "board": puzzle.rows.replace("/", "\n") or "\n".join(["wwwww"] * 5),
            "seen": _fingerprint(puzzle.board) if puzzle.rows else "",
            "wrap": puzzle.wrap,
            "shapes": ",".join(" ".join(map(str, shape)) for shape in puzzle.shapes or ()),
        }

    def read(self) -> Board:
        fields = self.cleaned_data
        shapes = [[int(cell) for cell in shape.split()] for shape in fields["shapes"].split(",")]
        board = reading.read_board(
            fields["board"],
            black=fields["black"] or None,
            wrap=fields["wrap"],
            shapes=shapes if fields["shapes"] else None,
        )
        if max(board.width, board.height) > MAX_SIDE or min(board.width, board.height) < MIN_SIDE:
            # Refused here, since the editor could not show it.
            proving.require_playable(board)
        return board

    def clean(self) -> None:
        super().clean()
        if self.errors.keys() - set(library.WORDS):
            return
        try:
            board = self.read()
            if self.instance.pk is None or board != self.instance.board:
                self._refuse_if_overtaken(board)
                library.require_board(self.curator, board, self.instance, timezone.now())
                self._ask_if_far_from_recipe(board)
                self.new_board = board
        except RuleError as error:
            remedy = _how_to_repair(board) if error.code == "unsolvable" else ""
            self.add_error("board", f"{error.detail} {remedy}".strip())

    def _ask_if_far_from_recipe(self, board: Board) -> None:
        daily = library.daily_of(self.instance)
        if daily is None or self.data.get("anyway") == _fingerprint(board):
            return
        redrawn = Puzzle(par=solve(board).length, **proving.board_fields(board))
        if reason := misfits.on(daily.date, redrawn):
            self.far_board = _fingerprint(board)
            raise Conflict("far_from_recipe", f"{reason} To keep it, press Save anyway.")

    def _refuse_if_overtaken(self, board: Board) -> None:
        seen, stored = self.cleaned_data["seen"], self.initial["seen"]
        if not stored or seen in ("", stored):
            return
        self.is_overtaken, self.keeps_drawing = True, _fingerprint(board) != seen
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["seen"] = stored
        raise forms.ValidationError(
            "Another curator has changed this board since you opened it. "
            + (
                "Save again to replace their board with yours."
                if self.keeps_drawing
                else "Save again to keep their board, with your title, author and note."
            )
        )


class DraftForm(BoardForm):
    def clean(self) -> None:
        """A draft is read, but not judged as a whole."""


def solve_ahead(posted: QueryDict) -> None:
    """The slow part of judging a board. In the admin's transaction it would hold up presses."""
    draft = DraftForm(posted)
    with suppress(RuleError):
        base.cleaned(draft)
        board = draft.read()
        if (refusal := library.why_unplayable(board)) and refusal[0] == "unsolvable":
            _how_to_repair(board)


def _fingerprint(board: Board) -> str:
    # A hash, because the page may not be allowed to show the board.
    return sha256(repr((board.rows, board.wrap, board.shapes)).encode()).hexdigest()


@lru_cache(maxsize=16)
def _how_to_repair(board: Board) -> str:
    places = proving.list_positions(board, repair_to_a_puzzle(board))
    return f"To repair it, turn {places}. Positions are (column, row)."


@require_POST
def check(request: HttpRequest, pk: int | None = None) -> JsonResponse:
    """What the editor says of a draft. A refusal is an answer here, so the status is 200."""
    curator, now = staff(request), timezone.now()
    puzzle = Puzzle.objects.filter(pk=pk or 0).first() or Puzzle()
    answer: dict[str, Any] = {}
    try:
        form = DraftForm(request.POST)
        base.cleaned(form)
        board = form.read()
        answer["position"] = board.as_json()
        try:
            library.require_new(curator, board, puzzle, now)
        except library.Duplicate as duplicate:
            answer["refusal"] = duplicate.detail
            answer["twin_url"] = reverse("admin:puzzles_puzzle_change", args=[duplicate.twin.pk])
        answer["analysis"] = found = analysis.analyse(board)
        answer["technique"] = dict(TECHNIQUE_CHOICES).get(found["technique"])
        answer["twist"] = Puzzle(**proving.board_fields(board)).twist
        answer["is_example"] = canonical_key(board) in EXAMPLE_KEYS
        proving.require_playable(board)
    except RuleError as error:
        answer |= {"refusal": error.detail, "code": error.code}
    return JsonResponse(answer)
