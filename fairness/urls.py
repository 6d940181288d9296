from django.urls import path

from fairness import views

app_name = "fairness"
urlpatterns = [
    path("fairness/", views.seed_pairs, name="seeds"),
    path("fairness/history/", views.history, name="history"),
    path("fairness/history/<uuid:id>/", views.one_round, name="round"),
    path("fairness/export/", views.export_history, name="export"),
    path("fairness/verify/", views.verify, name="verify"),
    path(".well-known/fairwheel-keys.json", views.public_keys, name="keys"),
]
