"""The site's side of js/desk/draft.js, which keeps what is typed in a form until it is saved."""

from django.contrib import messages
from django.http import HttpRequest


def key_of(request: HttpRequest) -> str:
    return f"draft-{request.user.pk}-{request.path}"


def report_saved(request: HttpRequest, sentence: str) -> None:
    """A message, whose tag tells the next page to forget this one's draft."""
    messages.success(request, sentence, extra_tags=key_of(request))
