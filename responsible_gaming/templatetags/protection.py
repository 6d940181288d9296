from django import template

register = template.Library()

for name in ("protection_links", "protection_notices", "session_clock", "limits_offer"):
    register.simple_tag(lambda: "", name=name)
