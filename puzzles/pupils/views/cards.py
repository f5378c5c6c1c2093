"""From pasted names to printed cards.

Cards are shown in the answer to the form, since a redirect would have to store their codes.
"""

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from puzzles.core.errors import Conflict, Invalid
from puzzles.leagues import memberships
from puzzles.models.league import Membership
from puzzles.models.pupils import MAX_NAME_LENGTH
from puzzles.players.names import name_key
from puzzles.pupils import allowed, pupil_names, register, roster
from puzzles.pupils.forms import PasteForm
from puzzles.pupils.views.access import chosen, code_page_of, show, teacher_page
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CARDS
from puzzles.web.links import is_local

CARDS_TO_A_SHEET = 10


@limited(CARDS)
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@teacher_page
def add_page(request: HttpRequest, teacher: Membership) -> HttpResponse:
    form = bound(PasteForm, request)
    if "make" in request.POST:
        return _make(request, teacher, form)
    allowed.require_new_pupils()
    if form.is_valid() and "edit" not in request.POST:
        with showing_refusals(form):
            return _preview(request, teacher, form)
    return show(request, teacher, "add", form=form)


def _preview(request: HttpRequest, teacher: Membership, form: PasteForm) -> HttpResponse:
    is_swapped = form.cleaned_data["swapped"] != ("swap" in request.POST)
    reading = register.read(form.cleaned_data["text"], swapped=is_swapped)
    if not reading.entries:
        raise Invalid("no_names", gettext("No names were found. Put one name on each line."))
    if len(reading.entries) > memberships.MAX_MEMBERS:
        roster.require_room(teacher.league, len(reading.entries))
    known = set(teacher.league.pupils.values_list("name_key", flat=True))
    names = pupil_names.told_apart(entry.name for entry in reading.entries)
    rows = [
        {"name": name, "line": entry.line, "is_namesake": name != entry.name}
        for name, entry in zip(names, reading.entries, strict=True)
        if name_key(name) not in known
    ]
    return show(
        request,
        teacher,
        "preview",
        form=form,
        rows=rows,
        reading=reading,
        is_swapped=is_swapped,
        already_here=[name for name in names if name_key(name) in known],
        longest=MAX_NAME_LENGTH,
    )


def _make(request: HttpRequest, teacher: Membership, form: PasteForm) -> HttpResponse:
    names = [name for name in request.POST.getlist("name") if name.strip()]
    known = set(teacher.league.pupils.values_list("name_key", flat=True))
    if names and all(name_key(name) in known for name in names):
        # A reload, or a second try after the answer was lost.
        messages.info(request, gettext("These pupils were added already. Their cards still work."))
        return redirect("class_pupils", teacher.league_id)
    try:
        cards = roster.add(teacher.player, teacher.league_id, names, timezone.now())
    except (Invalid, Conflict) as error:
        rows = [{"name": name} for name in names]
        context = {"rows": rows, "problem": error.detail, "longest": MAX_NAME_LENGTH}
        return show(request, teacher, "preview", form=form, **context)
    return _show_cards(request, teacher, cards)


@limited(CARDS)
@require_http_methods(["GET", "HEAD", "POST"])
@teacher_page
def cards_page(request: HttpRequest, teacher: Membership) -> HttpResponse:
    pupils = chosen(request, teacher)
    if not pupils:
        messages.info(request, gettext("Tick at least one pupil first."))
        return redirect("class_pupils", teacher.league_id)
    if request.method != "POST":
        return show(request, teacher, "confirm/cards", pupils=pupils)
    sent = request.POST.getlist("card")
    # No card is number 0, so a form that was drawn for an older card is refused.
    held = {one.pk: one.card_number * (f"{one.pk}-{one.card_number}" in sent) for one in pupils}
    try:
        cards = roster.replace_cards(teacher.player, teacher.league_id, held)
    except Conflict as error:
        messages.info(request, error.detail)
        return redirect("class_pupils", teacher.league_id)
    return _show_cards(request, teacher, cards)


def _show_cards(
    request: HttpRequest, teacher: Membership, cards: list[roster.Card]
) -> HttpResponse:
    address = request.build_absolute_uri(reverse("class_code"))
    link = request.build_absolute_uri(code_page_of(teacher.league))
    # A browser never sends what follows a #, so the code reaches no log or referrer.
    drawn = [(card, _qr_code(f"{link}#{card.code}")) for card in cards]
    return show(
        request,
        teacher,
        "cards",
        sheets=[drawn[at : at + CARDS_TO_A_SHEET] for at in range(0, len(cards), CARDS_TO_A_SHEET)],
        count=len(cards),
        sheet_language=teacher.league.language or get_language(),
        address=address.partition("://")[2].rstrip("/"),
        is_local=is_local(address),
    )


def _qr_code(link: str) -> str:
    uri: str = segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)
    return uri
