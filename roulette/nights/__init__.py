"""Club nights: guests with equal stacks at a shared table of their own, and a big screen."""
