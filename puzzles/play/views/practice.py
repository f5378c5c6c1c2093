from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from puzzles.core.wording import worded_lazy
from puzzles.models import Attempt
from puzzles.models.puzzle import DIFFICULTIES, MAX_SIDE, MIN_SIDE
from puzzles.play import attempts, practice
from puzzles.play.pars import THEMES
from puzzles.play.practice_notice import notice_for
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.identity import current_player, player_or_new_guest
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import PRACTICE
from solver.shapes import SHAPES

RECENT_ATTEMPTS = 6
EXACT_PAR = "par"
_SIDES = [(side, side) for side in range(MIN_SIDE, MAX_SIDE + 1)]
_TECHNIQUES = [(name, technique.label) for name, technique in THEMES.items()]

# Each technique at a size where it is common. Unlike the presets, these are made on the spot.
_DRILL_SIDES = {"two-guesses": 7, "deep": 8, "symmetry": 7}
DRILLS = [
    practice.Preset(
        technique.label, technique.description, practice.Order(side, side, technique=name)
    )
    for name, technique in THEMES.items()
    for side in [_DRILL_SIDES.get(name, 5)]
]
SHAPE_ORDERS = [
    practice.Preset(
        worded_lazy(shape.caption),
        worded_lazy(shape.sentence),
        practice.Order(5, 5, difficulty="easy", shape=name),
    )
    for name, shape in SHAPES.items()
    if name != "cross"
]


class OrderForm(forms.Form):
    width = forms.TypedChoiceField(
        label=gettext_lazy("Width"), choices=_SIDES, coerce=int, initial=5
    )
    height = forms.TypedChoiceField(
        label=gettext_lazy("Height"), choices=_SIDES, coerce=int, initial=5
    )
    challenge = forms.ChoiceField(
        label=gettext_lazy("Difficulty"),
        choices=[
            ("", gettext_lazy("Any solvable board")),
            *DIFFICULTIES,
            (EXACT_PAR, gettext_lazy("An exact par")),
        ],
        required=False,
    )
    par = forms.IntegerField(
        label=gettext_lazy("Par"), min_value=1, max_value=MAX_SIDE**2, required=False, initial=6
    )
    technique = forms.ChoiceField(
        label=gettext_lazy("Technique"),
        choices=[("", pgettext_lazy("any technique", "Any")), *_TECHNIQUES],
        required=False,
    )
    shape = forms.ChoiceField(
        # Translators: A label. Its choices finish the sentence, such as "Flips a cross".
        label=gettext_lazy("Each press"),
        choices=[(name, worded_lazy(shape.caption)) for name, shape in SHAPES.items()],
        required=False,
    )
    holes = forms.BooleanField(label=gettext_lazy("With holes"), required=False)
    wrap = forms.BooleanField(label=gettext_lazy("Edges wrap"), required=False)

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if chosen.get("challenge") != EXACT_PAR:
            # The field is out of sight, so whatever was left in it must not get in the way.
            self.errors.pop("par", None)
            chosen["par"] = None
        elif chosen.get("par") is None and "par" not in self.errors:
            self.add_error("par", gettext("Say which par you want."))
        return chosen

    def order(self) -> practice.Order:
        chosen = dict(self.cleaned_data)
        challenge = chosen.pop("challenge")
        chosen["difficulty"] = None if chosen["par"] else challenge
        return practice.Order(**{name: value for name, value in chosen.items() if value})


def fields_of(order: practice.Order) -> dict[str, Any]:
    """The order as OrderForm takes it."""
    fields = {
        "width": order.width,
        "height": order.height,
        "challenge": EXACT_PAR if order.par else order.difficulty,
        "par": order.par,
        "technique": order.technique,
        "shape": order.shape != "cross" and order.shape,
        "holes": order.holes and "on",
        "wrap": order.wrap and "on",
    }
    return {name: value for name, value in fields.items() if value}


def address_of(order: practice.Order) -> str:
    """The practice page, with its form filled in."""
    return f"{reverse('practice')}?{urlencode(fields_of(order))}"


@limited(PRACTICE)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def practice_page(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    linked = {name: request.GET[name] for name in OrderForm.base_fields if name in request.GET}
    form = bound(OrderForm, request, **linked)
    if form.is_valid():
        with showing_refusals(form):
            order = form.order()
            puzzle = practice.deal(order, now)
            if notice := notice_for(order, puzzle):
                messages.info(request, notice)
            player = player_or_new_guest(request)
            return redirect(attempts.start(player, puzzle, Attempt.Kind.PRACTICE, now))
    own = Attempt.objects.filter(player=current_player(request), kind=Attempt.Kind.PRACTICE)
    context = {
        "form": form,
        "form_first": bool(linked or form.errors),
        "presets": practice.PRESETS,
        "drills": DRILLS,
        "shapes": SHAPE_ORDERS,
        "recent": own.select_related("puzzle").order_by("-started_at")[:RECENT_ATTEMPTS],
    }
    return render(request, "play/practice.html", context, status=400 if form.is_bound else 200)
