from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from puzzles.models import Attempt
from puzzles.models.puzzle import DIFFICULTIES, MAX_SIDE, MIN_SIDE
from puzzles.play import attempts, practice
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.identity import current_player, player_or_new_guest
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import PRACTICE

RECENT_ATTEMPTS = 6
EXACT_PAR = "par"
_SIDES = [(side, side) for side in range(MIN_SIDE, MAX_SIDE + 1)]


class OrderForm(forms.Form):
    width = forms.TypedChoiceField(choices=_SIDES, coerce=int, initial=5)
    height = forms.TypedChoiceField(choices=_SIDES, coerce=int, initial=5)
    challenge = forms.ChoiceField(
        choices=[("", "Any solvable board"), *DIFFICULTIES, (EXACT_PAR, "An exact par")],
        required=False,
    )
    par = forms.IntegerField(min_value=1, max_value=MAX_SIDE**2, required=False, initial=6)
    holes = forms.BooleanField(label="With holes", required=False)
    wrap = forms.BooleanField(label="Edges wrap around", required=False)

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if chosen.get("challenge") != EXACT_PAR:
            # The field is out of sight, so whatever was left in it must not get in the way.
            self.errors.pop("par", None)
            chosen["par"] = None
        elif chosen.get("par") is None and "par" not in self.errors:
            self.add_error("par", "Say which par you want.")
        return chosen

    def order(self) -> practice.Order:
        chosen = dict(self.cleaned_data)
        challenge = chosen.pop("challenge")
        return practice.Order(difficulty=None if chosen["par"] else challenge or None, **chosen)


@limited(PRACTICE)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def practice_page(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    form = bound(OrderForm, request)
    if form.is_valid():
        with showing_refusals(form):
            puzzle = practice.deal(form.order(), now)
            player = player_or_new_guest(request)
            return redirect(attempts.start(player, puzzle, Attempt.Kind.PRACTICE, now))
    own = Attempt.objects.filter(player=current_player(request), kind=Attempt.Kind.PRACTICE)
    context = {
        "form": form,
        "presets": practice.PRESETS,
        "recent": own.select_related("puzzle").order_by("-started_at")[:RECENT_ATTEMPTS],
    }
    return render(request, "play/practice.html", context, status=400 if form.is_bound else 200)
