from django.db import models

from wallet.bank import secrecy


class HoldsAccount(models.Model):
    """A bank account's number, encrypted. Set and read it as `account`.

    The column holds what is encrypted, and no field decrypts it, so a backup never has it in clear.
    """

    sealed_account = models.TextField(blank=True)
    account_fingerprint = models.CharField(max_length=64, blank=True, db_index=True)
    """For finding the same account elsewhere."""

    class Meta:
        abstract = True

    @property
    def account(self) -> str:
        return secrecy.unseal(self.sealed_account)

    @account.setter
    def account(self, number: str) -> None:
        self.sealed_account = secrecy.seal(number)
        self.account_fingerprint = secrecy.fingerprint(number)

    @property
    def masked_account(self) -> str:
        return secrecy.masked(self.account)
