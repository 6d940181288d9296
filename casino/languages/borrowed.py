"""Messages of libraries that players can meet, and that the library has not translated.

Listing one here puts it in the site's catalogues, which Django asks first.
"""

from django.utils.translation import gettext_noop

__all__ = ["MESSAGES"]

MESSAGES = [
    # Django REST framework
    gettext_noop("Ensure this field has no more than {max_length} elements."),
    gettext_noop("Must be a valid boolean."),
    gettext_noop("Must be a valid UUID."),
    gettext_noop("Not a valid string."),
    gettext_noop("Surrogate characters are not allowed: U+{code_point:X}."),
]
