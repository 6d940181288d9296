from django.urls import path

from roulette.pages import views

lobby_patterns = [path("", views.lobby, name="lobby")]
urlpatterns = [path("roulette/<slug:slug>/rules/", views.rules, name="rules")]
