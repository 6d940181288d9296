from django.urls import path
from django.views.generic import TemplateView

frame = TemplateView.as_view(template_name="casino/base.html")

urlpatterns = [path("roulette/<slug:slug>/", frame, name="table")]
