from django.urls import path

from roulette.api import views
from roulette.api.shared import views as shared

urlpatterns = [
    path("tables/", views.Tables.as_view(), name="tables"),
    path("tables/<slug:slug>/", views.TableDetail.as_view(), name="table"),
    path("tables/<slug:slug>/quote/", views.Quote.as_view(), name="quote"),
    path("tables/<slug:slug>/spins/", views.Spins.as_view(), name="spins"),
    path("shared-tables/", shared.SharedTables.as_view(), name="shared-tables"),
    path("shared-tables/<slug:slug>/", shared.TableState.as_view(), name="shared-table"),
    path("shared-tables/<slug:slug>/spins/", shared.ClosedSpins.as_view(), name="shared-spins"),
    path("shared-tables/<slug:slug>/slip/", shared.OwnSlip.as_view(), name="shared-slip"),
    path("rounds/", views.Rounds.as_view(), name="rounds"),
    path("rounds/<uuid:id>/", views.RoundDetail.as_view(), name="round"),
]
