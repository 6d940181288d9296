from django.urls import path

from roulette.verifier import views

urlpatterns = [path("fairness/verifier.html", views.verifier, name="offline_verifier")]
