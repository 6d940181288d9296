from django.urls import include, path

from roulette.pages import urls as pages
from roulette.table import urls as table

urlpatterns = [
    *pages.lobby_patterns,
    path("", include((table.urlpatterns + pages.urlpatterns, "roulette"))),
    path("", include("roulette.nights.urls")),
    path("", include("roulette.verifier.urls")),
]
