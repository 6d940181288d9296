"""Django reads a body with no declared length as empty, so this measures it first."""

import io
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings


def measure_chunked_bodies(application: WSGIApplication) -> WSGIApplication:
    # One byte past the limit is enough for `casino.middleware.limit_size` to refuse it.
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1

    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_TRANSFER_ENCODING" in environ:
            body = environ["wsgi.input"].read(most)
            environ.update({"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))})
        return application(environ, start_response)

    return measured
