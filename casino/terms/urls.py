from django.urls import path

from casino.terms import views

app_name = "terms"
urlpatterns = [
    path("terms/", views.read, {"kind": "terms"}, name="terms"),
    path("terms/<int:version>/", views.read, {"kind": "terms"}, name="terms"),
    path("terms/accept/", views.accept, name="accept"),
    path("privacy/", views.read, {"kind": "privacy"}, name="privacy"),
    path("privacy/<int:version>/", views.read, {"kind": "privacy"}, name="privacy"),
]
