from django.urls import path

from fairness.api import views

urlpatterns = [
    path("seeds/", views.Seeds.as_view(), name="seeds"),
    path("seeds/rotate/", views.Rotate.as_view(), name="rotate"),
    path("seeds/revealed/", views.Revealed.as_view(), name="revealed"),
    path("verify/", views.Verify.as_view(), name="verify"),
    path("export/", views.Export.as_view(), name="export"),
    path("export/<slug:server_seed_hash>/", views.Excerpt.as_view(), name="excerpt"),
]
