"""What the made-up Operator has set up. The terms are left for a visitor to publish."""

from backoffice import brand
from backoffice.demo.world import World
from casino.models import LegalText


def plan_site(world: World) -> None:
    world.on(249, 9, _set_up, world)


def _set_up(world: World) -> None:
    operator, kind = world.staff["operator"], LegalText.Kind.PRIVACY
    footer = "A demonstration. Its players and staff are made up."
    brand.change_profile(actor=operator, name="Fairwheel", footer=footer)
    brand.publish(actor=operator, kind=kind, texts={"en": brand.outline(kind)})
    brand.invite(actor=operator, places=10, days=366)
