"""Club nights: guests with equal stacks at a shared table of their own, and a big screen."""

__all__ = [
    "betting",
    "forms",
    "joining",
    "nicknames",
    "progress",
    "records",
    "refusals",
    "scene",
    "seats",
    "standings",
    "urls",
    "views",
]
