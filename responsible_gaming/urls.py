from django.urls import include, path

from responsible_gaming.pages import account, actions, contact, home, reminders, stale

_LIMIT = "limits/<slug:kind>/<slug:period>"

_own = [
    path("", home.home, name="home"),
    path("limits/<slug:kind>/", actions.set_limits, name="set_limits"),
    path(f"{_LIMIT}/remove/", actions.remove_limit, name="remove_limit"),
    path(f"{_LIMIT}/confirm/", actions.confirm_increase, name="confirm_increase"),
    path(f"{_LIMIT}/cancel/", actions.cancel_increase, name="cancel_increase"),
    path("offer/decline/", actions.decline_offer, name="decline_offer"),
    path("reviewed/", actions.note_reviewed, name="reviewed"),
    path("time-out/", actions.time_out, name="time_out"),
    path("self-exclusion/", actions.self_exclude, name="self_exclude"),
    path("not-begun/", stale.not_begun, name="not_begun"),
    path("return/", actions.ask_to_return, name="ask_to_return"),
    path("return/cancel/", actions.cancel_return, name="cancel_return"),
    path("reality-check/", actions.set_interval, name="set_interval"),
    path("reality-check/answer/", reminders.answer_check, name="answer_check"),
    path("reminders/", reminders.reminders, name="reminders"),
    path("notices/<uuid:id>/dismiss/", reminders.dismiss, name="dismiss"),
    path("data/", account.download, name="download"),
    path("close/", account.close, name="close"),
]

app_name = "protection"
urlpatterns = [
    path("protection/", include(_own)),
    path("contact/", contact.contact, name="contact"),
    path("contact/<uuid:id>/", contact.conversation, name="conversation"),
    path("contact/rounds/<uuid:id>/", contact.dispute, name="dispute"),
    path("responsible-gambling/", home.get_help, name="help"),
]
