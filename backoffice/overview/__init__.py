"""How the business is doing, over any range of days."""

from backoffice.overview.days import sum_finished_days
from backoffice.overview.report import Day, Overview, Period, overview_of
from backoffice.overview.sums import Sums, TableSums

__all__ = ["Day", "Overview", "Period", "Sums", "TableSums", "overview_of", "sum_finished_days"]
