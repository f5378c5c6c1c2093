"""/api/schema/, which is slow to build and the same for everyone."""

import threading
from typing import Any

from django.http import HttpResponse
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in

# Two builds at once trip over state that drf-spectacular keeps on the views.
_building = threading.Lock()


@runs_in(pools.BOARDS)
class SchemaView(SpectacularAPIView):
    _schema: Any = None
    _rendered: dict[str, bytes] = {}

    def _get_schema_response(self, request: Request) -> HttpResponse:
        renderer = request.accepted_renderer
        with _building:
            if SchemaView._schema is None:
                SchemaView._schema = self.generator_class().get_schema(public=True)  # type: ignore[no-untyped-call]
            if renderer.format not in self._rendered:
                self._rendered[renderer.format] = renderer.render(self._schema, None, {})
        name = self._get_filename(request, None)  # type: ignore[no-untyped-call]
        charset = f"; charset={renderer.charset}" if renderer.charset else ""
        return HttpResponse(
            self._rendered[renderer.format],
            renderer.media_type + charset,
            headers={"Content-Disposition": f'inline; filename="{name}"'},
        )
