"""The least that a signed-in write can cost in Django, served beside the site to compare with."""
