from django.urls import path
from django.views.generic import TemplateView

frame = TemplateView.as_view(template_name="casino/base.html")

app_name = "protection"
urlpatterns = [
    path("protection/", frame, name="home"),
    path("responsible-gambling/", frame, name="help"),
]
