"""Django reads a body with no declared length as empty, so this measures it first."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from casino.serving import bodies


def measure_chunked_bodies(application: WSGIApplication) -> WSGIApplication:
    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_TRANSFER_ENCODING" in environ:
            bodies.receive(environ)
        return application(environ, start_response)

    return measured
