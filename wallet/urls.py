from django.urls import path
from django.views.generic import TemplateView

frame = TemplateView.as_view(template_name="casino/base.html")

app_name = "wallet"
urlpatterns = [path("wallet/", frame, name="home")]
