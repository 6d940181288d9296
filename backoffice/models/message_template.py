from django.db import models


class MessageTemplate(models.Model):
    """Text with which staff begin a message. They can change it before they send it."""

    name = models.CharField(max_length=60)
    language = models.CharField(max_length=10, blank=True)
    """Of the players for whom it is offered, or empty for all."""
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("name", "language", name="one_template_of_a_name")]

    def __str__(self) -> str:
        return self.name
