"""Every API error has one shape: {"code": ..., "detail": ...}."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from puzzles.core.errors import RuleError
from puzzles.web.errors import status_of, true_cause


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="A stable name for the cause.")
    detail = serializers.CharField(help_text="The cause, for a person.")


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    error = true_cause(context["request"]._request, error)
    if isinstance(error, RuleError):
        return Response({"code": error.code, "detail": error.detail}, status_of(error))
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied()
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        response.data = {
            "code": getattr(error.detail, "code", error.default_code),
            "detail": next(_messages(error.detail)),
        }
    return response


def _messages(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            if name != "non_field_errors":
                yield from _messages(inner, f"{field}[{name}]" if field else name)
            else:
                yield from _messages(inner, field)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
