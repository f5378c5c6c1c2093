from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

# Less than this fits in one packet anyway. The answer to a press does.
SMALLEST_BYTES = 1000


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if isinstance(response, HttpResponse) and len(response.content) < SMALLEST_BYTES:
            return response
        if response.get("Content-Type") == "image/png":
            return response
        return super().process_response(request, response)
