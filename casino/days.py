"""A range of calendar days in the site's time zone, as a filter on a list."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

# Near either end of the calendar, a day's start cannot be turned into UTC.
YEARS = range(1900, 3000)


class DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]
    default_error_messages = {
        "invalid": gettext_lazy("Enter a date as year-month-day, such as 2027-01-31.")
    }

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise forms.ValidationError(_("Check the year of this date."))


class DaysForm(forms.Form):
    """Both days are included, and either may be left open."""

    start = DayField(label=pgettext_lazy("date", "From"), required=False)
    end = DayField(label=pgettext_lazy("date", "To"), required=False)

    def clean(self) -> dict[str, Any]:
        start, end = self.cleaned_data.get("start"), self.cleaned_data.get("end")
        if start and end and end < start:
            self.add_error("end", _("This date is before the first one."))
        return self.cleaned_data

    def moments(self) -> tuple[datetime | None, datetime | None]:
        """The first moment in the range, and the first one after it."""
        start, end = self.cleaned_data["start"], self.cleaned_data["end"]
        return start and start_of(start), end and start_of(end + timedelta(days=1))


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_default_timezone())
