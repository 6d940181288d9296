from django.urls import path
from django.views.generic import TemplateView

frame = TemplateView.as_view(template_name="casino/base.html")

app_name = "fairness"
urlpatterns = [
    path("fairness/", frame, name="seeds"),
    path("fairness/history/", frame, name="history"),
    path("fairness/history/<uuid:id>/", frame, name="round"),
    path("fairness/verify/", frame, name="verify"),
]
