from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from puzzles.core.errors import Conflict
from puzzles.leagues.chat import consent
from puzzles.leagues.views.access import member_page
from puzzles.leagues.views.tables import league_page
from puzzles.models.league import Membership
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@member_page
def chat_name_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        # Signing in again leads back here, and the form is on the league's first page.
        return league_page(request, membership.league_id)
    is_named, chat_key = request.POST.get("named") == "yes", request.POST.get("chat", "")
    try:
        consent.choose(membership.player, membership.league_id, chat_key, is_named=is_named)
    except Conflict as refusal:
        messages.error(request, refusal.detail)
    else:
        messages.success(
            request,
            _("New posts in the chat will show your name.")
            if is_named
            else _("New posts in the chat will show you as “Anonymous”."),
        )
    return redirect("league", membership.league_id)
