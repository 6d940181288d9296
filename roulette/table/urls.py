from django.urls import path

from roulette.table import status, views, windows

urlpatterns = [
    path("roulette/<slug:slug>/", views.table, name="table"),
    path("roulette/<slug:slug>/slip/", views.slip, name="slip"),
    path("roulette/<slug:slug>/status/", status.status, name="status"),
    path("table/options/", windows.options, name="options"),
    path("table/favourites/", windows.favourites, name="favourites"),
    path("table/favourites/<int:id>/delete/", windows.delete_favourite, name="delete_favourite"),
    path("table/history/", windows.history, name="history"),
    path("table/statistics/", windows.last_numbers, name="statistics"),
]
