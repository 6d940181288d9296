"""An operator's own site, in a test's words."""

import io

from PIL import Image

from backoffice import brand
from tests.support.players import make_staff


def set_up_site(name="Lucky Lane", **values):
    return brand.change_profile(actor=make_staff("Operator"), name=name, **values)


def publish(kind="terms", **texts):
    return brand.publish(actor=make_staff("Operator"), kind=kind, texts=texts)


def invite(places=1, days=7):
    return brand.invite(actor=make_staff("Operator"), places=places, days=days)


def picture(kind="PNG", size=(300, 200), mode="RGB", colour="crimson", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()
