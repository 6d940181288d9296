from django.urls import path, re_path

from responsible_gaming.api import me, views
from responsible_gaming.models import Limit
from responsible_gaming.periods import Period

_LIMIT = f"^limits/(?P<kind>{'|'.join(Limit.Kind.values)})/(?P<period>{'|'.join(Period.values)})/"

urlpatterns = [
    path("me/", me.Me.as_view()),
    path("limits/", views.Limits.as_view()),
    re_path(f"{_LIMIT}$", views.SetLimit.as_view()),
    re_path(f"{_LIMIT}confirm/$", views.ConfirmLimit.as_view()),
    path("breaks/", views.Breaks.as_view()),
    path("play-session/", views.PlaySessionView.as_view()),
    path("reality-check/", views.Interval.as_view()),
    path("reality-check/acknowledge/", views.Acknowledge.as_view()),
]
