"""What is said of a limit, by its kind and period.

Each is a whole sentence, since a language may bend a limit's name to its place in one.
"""

from django.utils.translation import gettext_lazy as _

TITLE = {
    ("deposit", "day"): _("Daily deposit limit"),
    ("deposit", "week"): _("Weekly deposit limit"),
    ("deposit", "month"): _("Monthly deposit limit"),
    ("loss", "day"): _("Daily loss limit"),
    ("loss", "week"): _("Weekly loss limit"),
    ("loss", "month"): _("Monthly loss limit"),
    ("wager", "day"): _("Daily wager limit"),
    ("wager", "week"): _("Weekly wager limit"),
    ("wager", "month"): _("Monthly wager limit"),
    ("time", "day"): _("Daily time limit"),
    ("time", "week"): _("Weekly time limit"),
    ("time", "month"): _("Monthly time limit"),
}

WOULD_PASS = {
    ("deposit", "day"): _("This would pass your daily deposit limit of %(amount)s."),
    ("deposit", "week"): _("This would pass your weekly deposit limit of %(amount)s."),
    ("deposit", "month"): _("This would pass your monthly deposit limit of %(amount)s."),
    ("loss", "day"): _("This would pass your daily loss limit of %(amount)s."),
    ("loss", "week"): _("This would pass your weekly loss limit of %(amount)s."),
    ("loss", "month"): _("This would pass your monthly loss limit of %(amount)s."),
    ("wager", "day"): _("This would pass your daily wager limit of %(amount)s."),
    ("wager", "week"): _("This would pass your weekly wager limit of %(amount)s."),
    ("wager", "month"): _("This would pass your monthly wager limit of %(amount)s."),
    ("time", "day"): _("This would pass your daily time limit of %(amount)s."),
    ("time", "week"): _("This would pass your weekly time limit of %(amount)s."),
    ("time", "month"): _("This would pass your monthly time limit of %(amount)s."),
}

REACHED = {
    ("deposit", "day"): _("You have reached your daily deposit limit of %(amount)s."),
    ("deposit", "week"): _("You have reached your weekly deposit limit of %(amount)s."),
    ("deposit", "month"): _("You have reached your monthly deposit limit of %(amount)s."),
    ("loss", "day"): _("You have reached your daily loss limit of %(amount)s."),
    ("loss", "week"): _("You have reached your weekly loss limit of %(amount)s."),
    ("loss", "month"): _("You have reached your monthly loss limit of %(amount)s."),
    ("wager", "day"): _("You have reached your daily wager limit of %(amount)s."),
    ("wager", "week"): _("You have reached your weekly wager limit of %(amount)s."),
    ("wager", "month"): _("You have reached your monthly wager limit of %(amount)s."),
    ("time", "day"): _("You have reached your daily time limit of %(amount)s."),
    ("time", "week"): _("You have reached your weekly time limit of %(amount)s."),
    ("time", "month"): _("You have reached your monthly time limit of %(amount)s."),
}

IS_NOW = {
    ("deposit", "day"): _("Your daily deposit limit is now %(amount)s."),
    ("deposit", "week"): _("Your weekly deposit limit is now %(amount)s."),
    ("deposit", "month"): _("Your monthly deposit limit is now %(amount)s."),
    ("loss", "day"): _("Your daily loss limit is now %(amount)s."),
    ("loss", "week"): _("Your weekly loss limit is now %(amount)s."),
    ("loss", "month"): _("Your monthly loss limit is now %(amount)s."),
    ("wager", "day"): _("Your daily wager limit is now %(amount)s."),
    ("wager", "week"): _("Your weekly wager limit is now %(amount)s."),
    ("wager", "month"): _("Your monthly wager limit is now %(amount)s."),
    ("time", "day"): _("Your daily time limit is now %(amount)s."),
    ("time", "week"): _("Your weekly time limit is now %(amount)s."),
    ("time", "month"): _("Your monthly time limit is now %(amount)s."),
}

STAYS = {
    ("deposit", "day"): _("Your daily deposit limit stays %(amount)s."),
    ("deposit", "week"): _("Your weekly deposit limit stays %(amount)s."),
    ("deposit", "month"): _("Your monthly deposit limit stays %(amount)s."),
    ("loss", "day"): _("Your daily loss limit stays %(amount)s."),
    ("loss", "week"): _("Your weekly loss limit stays %(amount)s."),
    ("loss", "month"): _("Your monthly loss limit stays %(amount)s."),
    ("wager", "day"): _("Your daily wager limit stays %(amount)s."),
    ("wager", "week"): _("Your weekly wager limit stays %(amount)s."),
    ("wager", "month"): _("Your monthly wager limit stays %(amount)s."),
    ("time", "day"): _("Your daily time limit stays %(amount)s."),
    ("time", "week"): _("Your weekly time limit stays %(amount)s."),
    ("time", "month"): _("Your monthly time limit stays %(amount)s."),
}

IS_UNSET = {
    ("deposit", "day"): _("You have no daily deposit limit of your own."),
    ("deposit", "week"): _("You have no weekly deposit limit of your own."),
    ("deposit", "month"): _("You have no monthly deposit limit of your own."),
    ("loss", "day"): _("You have no daily loss limit of your own."),
    ("loss", "week"): _("You have no weekly loss limit of your own."),
    ("loss", "month"): _("You have no monthly loss limit of your own."),
    ("wager", "day"): _("You have no daily wager limit of your own."),
    ("wager", "week"): _("You have no weekly wager limit of your own."),
    ("wager", "month"): _("You have no monthly wager limit of your own."),
    ("time", "day"): _("You have no daily time limit of your own."),
    ("time", "week"): _("You have no weekly time limit of your own."),
    ("time", "month"): _("You have no monthly time limit of your own."),
}

ASKED = {
    ("deposit", "day"): _("You asked to change your daily deposit limit from %(old)s to %(new)s."),
    ("deposit", "week"): _(
        "You asked to change your weekly deposit limit from %(old)s to %(new)s."
    ),
    ("deposit", "month"): _(
        "You asked to change your monthly deposit limit from %(old)s to %(new)s."
    ),
    ("loss", "day"): _("You asked to change your daily loss limit from %(old)s to %(new)s."),
    ("loss", "week"): _("You asked to change your weekly loss limit from %(old)s to %(new)s."),
    ("loss", "month"): _("You asked to change your monthly loss limit from %(old)s to %(new)s."),
    ("wager", "day"): _("You asked to change your daily wager limit from %(old)s to %(new)s."),
    ("wager", "week"): _("You asked to change your weekly wager limit from %(old)s to %(new)s."),
    ("wager", "month"): _("You asked to change your monthly wager limit from %(old)s to %(new)s."),
    ("time", "day"): _("You asked to change your daily time limit from %(old)s to %(new)s."),
    ("time", "week"): _("You asked to change your weekly time limit from %(old)s to %(new)s."),
    ("time", "month"): _("You asked to change your monthly time limit from %(old)s to %(new)s."),
}

DECLINED = {
    ("deposit", "day"): _("We declined to change your daily deposit limit to %(amount)s."),
    ("deposit", "week"): _("We declined to change your weekly deposit limit to %(amount)s."),
    ("deposit", "month"): _("We declined to change your monthly deposit limit to %(amount)s."),
    ("loss", "day"): _("We declined to change your daily loss limit to %(amount)s."),
    ("loss", "week"): _("We declined to change your weekly loss limit to %(amount)s."),
    ("loss", "month"): _("We declined to change your monthly loss limit to %(amount)s."),
    ("wager", "day"): _("We declined to change your daily wager limit to %(amount)s."),
    ("wager", "week"): _("We declined to change your weekly wager limit to %(amount)s."),
    ("wager", "month"): _("We declined to change your monthly wager limit to %(amount)s."),
    ("time", "day"): _("We declined to change your daily time limit to %(amount)s."),
    ("time", "week"): _("We declined to change your weekly time limit to %(amount)s."),
    ("time", "month"): _("We declined to change your monthly time limit to %(amount)s."),
}

CAPPED = {
    ("deposit", "day"): _("We capped your daily deposit limit at %(amount)s."),
    ("deposit", "week"): _("We capped your weekly deposit limit at %(amount)s."),
    ("deposit", "month"): _("We capped your monthly deposit limit at %(amount)s."),
    ("loss", "day"): _("We capped your daily loss limit at %(amount)s."),
    ("loss", "week"): _("We capped your weekly loss limit at %(amount)s."),
    ("loss", "month"): _("We capped your monthly loss limit at %(amount)s."),
    ("wager", "day"): _("We capped your daily wager limit at %(amount)s."),
    ("wager", "week"): _("We capped your weekly wager limit at %(amount)s."),
    ("wager", "month"): _("We capped your monthly wager limit at %(amount)s."),
    ("time", "day"): _("We capped your daily time limit at %(amount)s."),
    ("time", "week"): _("We capped your weekly time limit at %(amount)s."),
    ("time", "month"): _("We capped your monthly time limit at %(amount)s."),
}

UNCAPPED = {
    ("deposit", "day"): _("We no longer cap your daily deposit limit."),
    ("deposit", "week"): _("We no longer cap your weekly deposit limit."),
    ("deposit", "month"): _("We no longer cap your monthly deposit limit."),
    ("loss", "day"): _("We no longer cap your daily loss limit."),
    ("loss", "week"): _("We no longer cap your weekly loss limit."),
    ("loss", "month"): _("We no longer cap your monthly loss limit."),
    ("wager", "day"): _("We no longer cap your daily wager limit."),
    ("wager", "week"): _("We no longer cap your weekly wager limit."),
    ("wager", "month"): _("We no longer cap your monthly wager limit."),
    ("time", "day"): _("We no longer cap your daily time limit."),
    ("time", "week"): _("We no longer cap your weekly time limit."),
    ("time", "month"): _("We no longer cap your monthly time limit."),
}

PAUSE_WOULD_PASS = {
    "day": _(
        "This would pass your daily time limit of %(amount)s, because a pause of less than "
        "%(pause)s counts as play."
    ),
    "week": _(
        "This would pass your weekly time limit of %(amount)s, because a pause of less than "
        "%(pause)s counts as play."
    ),
    "month": _(
        "This would pass your monthly time limit of %(amount)s, because a pause of less than "
        "%(pause)s counts as play."
    ),
}
