from django.urls import path
from django.views.generic import TemplateView

frame = TemplateView.as_view(template_name="casino/base.html")

lobby_patterns = [path("", frame, name="lobby")]
urlpatterns = [path("roulette/<slug:slug>/rules/", frame, name="rules")]
