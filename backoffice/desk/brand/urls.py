from django.contrib import admin
from django.urls import path

from backoffice.desk.brand import invitations, manual, profile, readiness, texts
from casino.serving.bodies import accepts_body

_staff_only = admin.site.admin_view

urlpatterns = [
    path("site/", accepts_body(profile.LARGEST_FORM)(_staff_only(profile.site_page)), name="site"),
    path("terms/", _staff_only(texts.text_page), {"kind": "terms"}, name="terms"),
    path("privacy/", _staff_only(texts.text_page), {"kind": "privacy"}, name="privacy"),
    path("invitations/", _staff_only(invitations.invitations_page), name="invitations"),
    path(
        "invitations/<int:pk>/withdraw/",
        _staff_only(invitations.withdraw),
        name="invitation_withdraw",
    ),
    path("test-mail/", _staff_only(readiness.send_test), name="test_mail"),
    path("manual/", _staff_only(manual.manual_page), name="manual"),
]
