"""Where a page finds the site's pictures and colours. An address changes when its content does."""

from django.templatetags.static import static
from django.urls import reverse

from casino.models import SiteProfile

USUAL = "usual"
"""In a style sheet's address, for a colour that the operator has left alone."""

_WITHOUT_A_LOGO = {"mark.webp": "favicon.svg", "tab.png": "favicon.svg"}


def picture_url(profile: SiteProfile, name: str) -> str:
    if profile.logo:
        return reverse("brand:picture", args=[profile.logo, name])
    return static(f"casino/{_WITHOUT_A_LOGO.get(name, name)}")


def colours_url(profile: SiteProfile) -> str:
    """Empty with the usual colours. The policy forbids inline styles, so they are a style sheet."""
    if not (profile.accent or profile.felt):
        return ""
    return reverse("brand:colours", args=[profile.accent[1:] or USUAL, profile.felt[1:] or USUAL])
