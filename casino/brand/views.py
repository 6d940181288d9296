"""The style sheet, pictures and manifest that make the site the operator's."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from casino.accounts.idle import background
from casino.brand import colours as palette
from casino.brand.addresses import USUAL, picture_url
from casino.brand.current import profile
from casino.brand.logo import ICON_SIDES
from casino.models import LogoPicture
from casino.refusals import NotFound

_for_good = cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)


@background
@require_safe
@_for_good
def colours(request: HttpRequest, accent: str, felt: str) -> HttpResponse:
    chosen = ("" if each == USUAL else f"#{each}" for each in (accent, felt))
    rules = "".join(f"  --{name}: {value};\n" for name, value in palette.tokens(*chosen).items())
    return HttpResponse(f":root {{\n{rules}}}\n", content_type="text/css")


@background
@require_safe
@_for_good
def picture(request: HttpRequest, digest: str, name: str) -> HttpResponse:
    if digest != profile().logo or not (found := LogoPicture.objects.filter(name=name).first()):
        raise NotFound
    return HttpResponse(bytes(found.content), content_type=f"image/{name.rpartition('.')[2]}")


@background
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """By this a phone adds the site to its home screen."""
    site = profile()
    icons = [
        {"src": picture_url(site, f"icon-{n}.png"), "sizes": f"{n}x{n}", "type": "image/png"}
        for n in ICON_SIDES
    ]
    content = {
        "name": site.shown_name,
        "short_name": site.shown_name,
        "start_url": reverse("lobby"),
        "display": "standalone",
        "background_color": palette.GROUND,
        "theme_color": palette.GROUND,
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")
