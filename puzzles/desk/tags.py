"""The pieces that the admin's pages share."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from puzzles.desk.admin.history import author_of
from puzzles.web.thumbnails import thumbnail

register = template.Library()
register.filter(author_of)
register.simple_tag(thumbnail)

# The desk's own pages come first, in the order of a curator's work.
_TAB_NAMES = {
    "Daily": "Calendar",
    "Batch": "Candidates",
    "Puzzle": "Puzzles",
    "Pack": "Packs",
    "Recipe": "Recipes",
}


@register.simple_tag(takes_context=True)
def admin_tabs(context: template.Context) -> list[dict[str, Any]]:
    """A tab for each list that this member of staff may open."""
    request: HttpRequest = context["request"]
    urls = {
        model["object_name"]: (model["name"], model["admin_url"])
        for app in context.get("available_apps") or ()
        for model in app["models"]
        if model["admin_url"]
    }
    history = urls.pop("LogEntry", None)
    owners = urls.pop("SiteDetails", None)
    tabs = [(name, urls.pop(model)[1]) for model, name in _TAB_NAMES.items() if model in urls]
    tabs += [*urls.values(), *([owners] if owners else [])]
    tabs += [("History", history[1])] if history else []
    index = reverse("admin:index")
    return [
        {"name": "Overview", "url": index, "current": request.path == index},
        *(
            {"name": name, "url": url, "current": request.path.startswith(url)}
            for name, url in tabs
        ),
    ]
