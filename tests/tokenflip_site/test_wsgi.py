import pytest
from django.test import RequestFactory

from tokenflip_site.wsgi import application


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("charset", ["hex", "base64", "undefined", "punycode", "utf-8"])
def test_a_codec_given_as_the_charset_is_ignored(charset):
    environ = RequestFactory().get("/lab/?a=1").environ
    environ["CONTENT_TYPE"] = f"text/plain; charset={charset}"
    statuses = []
    application(environ, lambda status, headers: statuses.append(status))
    assert statuses == ["200 OK"]
