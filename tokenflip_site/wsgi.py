import os
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tokenflip_site.settings")

_ODD_CHARSET = re.compile(r';\s*charset(?!="?(?:utf-8|iso-8859-1)"?\s*(?:;|$))[^;]*', re.IGNORECASE)

_django = get_wsgi_application()
# Loads every view now, so that a fault stops start-up and the first visitor does not wait.
reverse("today")


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Django takes any codec's name for a charset, and one such as hex fails before any middleware.
    if content_type := environ.get("CONTENT_TYPE"):
        environ["CONTENT_TYPE"] = _ODD_CHARSET.sub("", content_type)
    return _django(environ, start_response)
