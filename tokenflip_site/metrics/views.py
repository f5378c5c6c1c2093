from importlib import import_module

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles.core import bearer
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in


@runs_in(pools.HEALTH)
@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    token = bearer.secret_in(request.headers.get("Authorization", "")) or ""
    if not constant_time_compare(token, settings.METRICS_TOKEN):
        return HttpResponse(
            "Send TOKENFLIP_METRICS_TOKEN as a bearer token.\n",
            status=401,
            content_type="text/plain",
            headers={"WWW-Authenticate": "Bearer"},
        )
    response: HttpResponse = import_module("tokenflip_site.metrics.report").response()
    return response
