"""The OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction, OpenApiResponse

from puzzles.web.api.errors import ErrorSerializer

_ERRORS = {
    "400": "The input can never be accepted.",
    "401": "The token is not valid, or the route needs an account.",
    "403": "Not allowed, or not yet; or the CSRF check failed.",
    "404": "There is no such thing, or none that the caller may know of.",
    "429": "A rate limit was reached. Retry-After says how many seconds to wait.",
    "503": "The site is busy, or cannot reach its database. Retry-After says how long to wait.",
}
_WRITE_ERRORS = {
    "408": "The body took too long to arrive.",
    "409": "The request does not fit what has already happened.",
    "413": "The body is too large.",
    "415": "The body is not JSON.",
}


class RouteSchema(AutoSchema):
    """Adds what every route has in common: the error shape."""

    def _get_response_bodies(self, direction: Direction = "response") -> dict[str, Any]:
        errors = _ERRORS if self.method == "GET" else _ERRORS | _WRITE_ERRORS
        described = {
            status: self._get_response_for_code(  # type: ignore[no-untyped-call]
                OpenApiResponse(ErrorSerializer, meaning), status, ["application/json"], direction
            )
            for status, meaning in errors.items()
        }
        return dict(sorted((described | super()._get_response_bodies(direction)).items()))
