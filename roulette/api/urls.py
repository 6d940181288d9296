from django.urls import path

from roulette.api import views

urlpatterns = [
    path("tables/", views.Tables.as_view(), name="tables"),
    path("tables/<slug:slug>/", views.TableDetail.as_view(), name="table"),
    path("tables/<slug:slug>/quote/", views.Quote.as_view(), name="quote"),
    path("tables/<slug:slug>/spins/", views.Spins.as_view(), name="spins"),
    path("rounds/", views.Rounds.as_view(), name="rounds"),
    path("rounds/<uuid:id>/", views.RoundDetail.as_view(), name="round"),
]
