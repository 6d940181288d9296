"""Refuses large bodies before Django sees them, and lets it read chunked ones."""

import io
import json
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from casino.refusals import TooLarge


def limit_bodies(application: WSGIApplication) -> WSGIApplication:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    def limited(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if declared := environ.get("CONTENT_LENGTH"):
            size = int(declared)
        elif "HTTP_TRANSFER_ENCODING" in environ:
            # Django would read a body with no declared length as empty.
            body = environ["wsgi.input"].read(limit + 1)
            size = len(body)
            environ.update({"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(size)})
        else:
            size = 0
        if size <= limit:
            return application(environ, start_response)
        start_response("413 Content Too Large", [("Content-Type", "application/json")])
        return [json.dumps(TooLarge().as_json()).encode()]

    return limited
