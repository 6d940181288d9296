from django.urls import path

from roulette.nights import views

app_name = "nights"
urlpatterns = [
    path("join/night/<slug:token>/", views.join, name="join"),
    path("screen/<slug:token>/", views.screen, name="screen"),
    path("screen/<slug:token>/live/", views.screen_parts, name="screen_parts"),
    path("roulette/<slug:slug>/standings/", views.standings, name="standings"),
    path("roulette/<slug:slug>/standings/live/", views.guest_parts, name="guest_parts"),
]
