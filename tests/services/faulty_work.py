"""The site, with a page and a job that fail, quoting all that they were given."""

import logging
import threading

from celery import shared_task
from django.urls import path

from tokenflip_site import urls
from tokenflip_site.urls import handler400, handler403, handler404, handler500  # noqa: F401


@shared_task(name="tests.fail")
def job(secrets):
    raise LookupError(secrets)


def in_a_thread(secrets):
    raise ArithmeticError(secrets)


def page(request, code):
    secrets = repr([code, request.user, request.META, request.POST])
    logging.getLogger("puzzles.mail").warning("About to use %s", secrets)
    logging.getLogger("puzzles.mail").error("Could not use %s", secrets, extra={"all": secrets})
    logging.getLogger("library").error(secrets)
    job.delay(secrets)
    threading.Thread(target=in_a_thread, args=[secrets], name=code).start()
    raise ValueError(secrets) from KeyError(secrets)


urlpatterns = [path("fail/<code>/", page), *urls.urlpatterns]
