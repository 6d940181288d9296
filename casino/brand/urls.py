from django.urls import path, re_path

from casino.brand import views
from casino.brand.addresses import USUAL

_COLOUR = f"[0-9a-f]{{6}}|{USUAL}"

app_name = "brand"
urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    re_path(
        rf"^site/(?P<accent>{_COLOUR})-(?P<felt>{_COLOUR})\.css$", views.colours, name="colours"
    ),
    re_path(r"^site/(?P<digest>[0-9a-f]+)/(?P<name>[-.a-z0-9]+)$", views.picture, name="picture"),
]
