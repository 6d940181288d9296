from django.db import models


class Account(models.Model):
    user_id = models.BigIntegerField(primary_key=True)
    balance = models.BigIntegerField(default=0)

    def __str__(self):
        return str(self.user_id)


class Entry(models.Model):
    account = models.ForeignKey(Account, models.CASCADE)
    amount = models.BigIntegerField()

    def __str__(self):
        return str(self.amount)
