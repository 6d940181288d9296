from typing import Any

from django.views.debug import SafeExceptionReporterFilter


class NoVariables(SafeExceptionReporterFilter):
    """Django's debug page shows each frame's variables, among which are seeds and keys."""

    def get_traceback_frame_variables(self, request: Any, tb_frame: Any) -> Any:
        return {}.items()
