"""The buttons of a pack's page, and the page that picks its boards."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from puzzles.core.days import long_date
from puzzles.core.errors import Conflict, Invalid, Missing
from puzzles.daily import schedule
from puzzles.desk import previews
from puzzles.desk.admin import base, gallery, history
from puzzles.models import Attempt, Puzzle
from puzzles.models.candidates import Batch
from puzzles.models.packs import Pack
from puzzles.packs import curve, editing, opening, playing
from puzzles.play import practice
from puzzles.web.identity import staff
from puzzles.web.staff.fields import can_be_id


class OrderForm(forms.Form):
    order = forms.RegexField(r"^\d{1,18}(,\d{1,18})*$")
    seen = forms.RegexField(r"^\d{1,18}(,\d{1,18})*$")


def pack_at(pk: int) -> Pack:
    if pack := Pack.objects.filter(pk=pk).first():
        return pack
    raise Missing("That pack is no longer there.")


def opening_of(pack: Pack) -> str:
    """For the Publish button to send back, so that an outdated page cannot publish early."""
    return f"{pack.opens_on} {pack.opens_daily}"


def pick_page(request: HttpRequest, pk: int) -> HttpResponse:
    base.require(request, "view_puzzle")
    try:
        pack = pack_at(pk)
    except Missing as error:
        return base.show_instead(request, error.detail)
    taken = {puzzle.key for puzzle in pack.puzzles()} | practice.reserved_keys(timezone.now())
    puzzles = Puzzle.objects.library().exclude(key__in=taken).exclude(review=Puzzle.Review.REJECTED)
    batches = Batch.objects.filter(pk__in=puzzles.values("batch")).order_by("-pk")
    asked = request.GET.get("batch", "")
    batch = batches.filter(pk=asked).first() if can_be_id(Batch, asked) else None
    if batch:
        puzzles = puzzles.filter(batch=batch)
    shelf = gallery.browse(request, puzzles, "all")
    context = {"pack": pack, "batches": batches, "batch": batch, **shelf}
    return base.page(request, "pack_pick", f"Add boards to {pack}", **context)


@base.action
@transaction.atomic
def include(request: HttpRequest, pk: int) -> HttpResponse:
    """Add the ticked puzzles, or put back one that was removed."""
    pack = pack_at(pk)
    if "puzzle" in request.POST:
        chosen = [_named_board(request, pack)]
    else:
        base.require(request, "view_puzzle")
        ticked = base.cleaned(gallery.SelectionForm(request.POST))["_selected_action"]
        chosen = curve.easiest_first(ticked)
    if added := editing.add(pack, chosen, timezone.now()):
        what = f"“{added[0]}”" if len(added) == 1 else f"{len(added)} boards"
        _note(request, pack, f"Added {what}.")
    else:
        messages.info(request, "Nothing was added, since the pack has those boards already.")
    return redirect("admin:puzzles_pack_change", pk)


@base.action
@transaction.atomic
def remove(request: HttpRequest, pk: int) -> None:
    pack = pack_at(pk)
    if editing.remove(pack, puzzle := _named_board(request, pack)):
        _note(request, pack, f"Removed “{puzzle}”.")


@base.action
@transaction.atomic
def reorder(request: HttpRequest, pk: int) -> None:
    pack, sent = pack_at(pk), base.cleaned(OrderForm(request.POST))
    order, seen = ([int(one) for one in sent[name].split(",")] for name in ("order", "seen"))
    if editing.reorder(pack, order, seen):
        _note(request, pack, "Changed the order.")


@base.action
@transaction.atomic
def publish(request: HttpRequest, pk: int) -> None:
    with schedule.calendar_lock():
        pack = pack_at(pk)
        order = ",".join(map(str, editing.order_of(pack)))
        stored = {"seen": order, "seen_opening": opening_of(pack)}
        was_new = editing.publish(pack, timezone.now())
    # A refusal undoes it.
    if was_new and any(request.POST.get(name, value) != value for name, value in stored.items()):
        raise Conflict(
            "pack_changed", "It was not published, because it has changed since you opened it."
        )
    if was_new and pack.opens_on and not opening.has_come(pack.opens_on):
        _note(request, pack, f"Published, to open on {long_date(pack.opens_on)}.")
    elif was_new:
        _note(request, pack, "Published.")
    else:
        messages.info(request, "This pack was published already.")


@base.action
@transaction.atomic
def withdraw(request: HttpRequest, pk: int) -> None:
    if editing.withdraw(pack := pack_at(pk)):
        _note(request, pack, "Withdrawn.")
    else:
        messages.info(request, "This pack was not published.")


@base.action
def test_play(request: HttpRequest, pk: int) -> HttpResponse:
    pack, curator, now = pack_at(pk), staff(request), timezone.now()
    puzzle = _named_board(request, pack)
    attempt = playing.start(curator, pack, puzzle, now, Attempt.Kind.PACK_TEST)
    previews.record(curator, [puzzle.key], now)
    return redirect(attempt)


def _named_board(request: HttpRequest, pack: Pack) -> Puzzle:
    pk = request.POST.get("puzzle", "")
    if can_be_id(Puzzle, pk) and (board := pack.boards.filter(puzzle=int(pk)).first()):
        return board.puzzle
    raise Invalid("bad_form", "That board is no longer in this pack.")


def _note(request: HttpRequest, pack: Pack, sentence: str) -> None:
    history.log(request, [pack], sentence)
    messages.success(request, sentence)
