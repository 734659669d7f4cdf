"""Every route needs a sign-in unless it says otherwise, and /teach/ and /admin/ an instructor's."""

from django.contrib import admin
from django.contrib.auth.views import LogoutView
from django.urls import include, path
from django.views.generic import RedirectView

from checker.web.api import api_urls
from checker.web.views import (
    accounts,
    assignments,
    gradebook,
    health,
    packages,
    problems,
    regrading,
    students,
    submissions,
)

teach = [
    path("", gradebook.page, name="gradebook"),
    path("gradebook.csv", gradebook.export, name="gradebook-csv"),
    path("students/", students.roster, name="students"),
    path("students/links.csv", students.links, name="links-csv"),
    path("students/<int:pk>/", students.person, name="student"),
    path("students/<int:pk>/link", students.link, name="student-link"),
    path("extensions/<int:pk>/withdraw", students.withdraw, name="withdraw"),
    path("assignments/", assignments.index, name="assignments"),
    path("assignments/new/", assignments.edit, name="new-assignment"),
    path("assignments/<int:pk>/", assignments.edit, name="assignment"),
    path("problems/", packages.index, name="packages"),
    path("problems/<str:name>/", packages.versions, name="versions"),
    path("problems/<str:name>/best/", regrading.best, name="best"),
    path("problems/<str:name>/rejudge/", regrading.preview, name="rejudge"),
    path("packages/<int:pk>.zip", packages.download, name="package-zip"),
    path("packages/<int:pk>/salt", packages.salt, name="salt"),
    path("packages/<int:pk>/rejudge", regrading.start, name="start-rejudge"),
    path("rejudges/<int:pk>/apply", regrading.apply, name="apply-rejudge"),
    path("rejudges/<int:pk>/discard", regrading.discard, name="discard-rejudge"),
]

urlpatterns = [
    path("", problems.home, name="home"),
    path("problems/<str:name>/", problems.problem, name="problem"),
    path("problems/<str:name>/leaderboard/", problems.leaderboard, name="leaderboard"),
    path("problems/<str:name>/files/<path:file>", problems.attachment, name="attachment"),
    path("submissions/", submissions.history, name="history"),
    path("submissions/<int:pk>/", submissions.submission, name="submission"),
    path("submissions/<int:pk>/source", submissions.source, name="source"),
    path("pictures/<int:pk>", submissions.picture, name="picture"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.ChangePassword.as_view(), name="password"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("welcome/<uidb64>/<token>/", accounts.Welcome.as_view(), name="welcome"),
    path("healthz", health.healthz, name="healthz"),
    path("api/", api_urls()),
    path("teach/", include(teach)),
    path("admin/login/", RedirectView.as_view(url="/admin/")),
    path("admin/", admin.site.urls),
]
