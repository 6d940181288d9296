"""Sign-up, sign-in and who may see what, on top of allauth."""
