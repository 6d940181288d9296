from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import JsonResponse
from django.urls import path

from casino import urls as site
from tests.benchmarks.spins.floor.models import Account, Entry


@login_required
def floor(request):
    with transaction.atomic():
        account = Account.objects.select_for_update().get(user_id=request.user.pk)
        account.balance += 1
        account.save(update_fields=["balance"])
        Entry.objects.create(account=account, amount=1)
    return JsonResponse({"balance": account.balance}, status=201)


urlpatterns = [path("floor/", floor), *site.urlpatterns]
