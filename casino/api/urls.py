from django.http import HttpRequest, HttpResponse
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from casino.api import notices
from casino.refusals import NotFound

app_name = "api"


@csrf_exempt
def unknown_route(request: HttpRequest) -> HttpResponse:
    raise NotFound


docs = SpectacularSwaggerSplitView.as_view(url_name="api:schema", template_name="casino/api.html")

urlpatterns = [
    path("", include("roulette.api.urls")),
    path("", include("responsible_gaming.api.urls")),
    path("", include("wallet.api.urls")),
    path("", include("fairness.api.urls")),
    path("notices/", notices.NoticeList.as_view(), name="notices"),
    path("notices/<uuid:id>/dismiss/", notices.Dismiss.as_view(), name="dismiss-notice"),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", docs, name="docs"),
    re_path("", unknown_route),
]
