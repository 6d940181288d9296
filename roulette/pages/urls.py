from django.urls import path

from roulette.pages import views
from roulette.pages.dropped_slips import dropped_slips

lobby_patterns = [path("", views.lobby, name="lobby")]
urlpatterns = [
    path("roulette/<slug:slug>/rules/", views.rules, name="rules"),
    path("fairness/history/dropped/", dropped_slips, name="dropped_slips"),
]
