"""Every route needs a sign-in unless it says otherwise. Each view of a course names its role."""

from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import IntConverter

from checker.web.accounts import views as accounts
from checker.web.api.routes import api_urls
from checker.web.assignments import views as assignments
from checker.web.copies import views as copies
from checker.web.courses import deadlines, starting
from checker.web.courses import member_views as members
from checker.web.courses import views as courses
from checker.web.final import views as final
from checker.web.grades import returning
from checker.web.grades import views as grades
from checker.web.lti import launch_views
from checker.web.lti import views as lti
from checker.web.marks import columns
from checker.web.marks import views as marks
from checker.web.operation.server import healthz
from checker.web.problems import package_views as packages
from checker.web.problems import views as problems
from checker.web.regrading import views as regrading
from checker.web.review import views as review
from checker.web.standings import views as standings
from checker.web.submissions import download, editor
from checker.web.submissions import views as submissions


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # no more than a database's integer holds


register_converter(IdConverter, "id")
handler500 = "checker.web.pages.responses.server_error"

lti_for_the_server = [
    path("", lti.platforms, name="lti-platforms"),
    path("connect/", lti.confirm, name="lti-connect"),
    path("register/<slug:link>/", launch_views.register, name="lti-register"),
    path("keys/", launch_views.keys, name="lti-keys"),
    path("login/", launch_views.begin, name="lti-login"),
    path("launch/", launch_views.launch, name="lti-launch"),
    path("choose/", launch_views.choose, name="lti-choose"),
]
lti_in_a_course = [
    path("", lti.status, name="lti-status"),
    path("<int:pk>/disconnect", lti.disconnect, name="lti-disconnect"),
    path("<int:pk>/resume", lti.resume, name="lti-resume"),
    path("<int:pk>/groups", lti.name_groups, name="lti-groups"),
    path("grades/<int:pk>/overwrite", lti.overwrite, name="lti-overwrite"),
]
teach: list[URLPattern | URLResolver] = [
    path("", grades.page, name="gradebook"),
    path("gradebook.csv", grades.export, name="gradebook-csv"),
    path("submissions.zip", download.everything, name="submissions-zip"),
    path("return/", returning.page, name="return"),
    path("class/", grades.overview, name="overview"),
    path("new-rules/", grades.new_rules, name="new-rules"),
    path("settings/", courses.edit, name="settings"),
    path("copy/", courses.copy, name="copy"),
    path("archive", courses.archive, name="archive"),
    path("changes/", courses.changes, name="changes"),
    path("students/", members.index, name="students"),
    path("students/new/", members.add, name="new-member"),
    path("students/links/", members.links, name="links"),
    path("students/links.csv", members.links_file, name="links-csv"),
    path("students/<id:pk>/", members.person, name="student"),
    path("students/<id:pk>/progress/", grades.student_progress, name="student-progress"),
    path("students/<id:pk>/edit/", members.edit, name="edit-member"),
    path("students/<id:pk>/link", members.link, name="student-link"),
    path("students/<id:pk>/follow", members.follow_platform, name="follow-platform"),
    path("students/<id:pk>/grades/<str:name>/", marks.grade, name="set-grade"),
    path("extensions/<id:pk>/withdraw", assignments.withdraw_extension, name="withdraw"),
    path("deadlines/", deadlines.page, name="deadlines"),
    path("assignments/", assignments.index, name="assignments"),
    path("assignments/new/", assignments.edit, name="new-assignment"),
    path("assignments/<id:pk>/", assignments.edit, name="assignment"),
    path("assignments/<id:pk>/delete", assignments.delete, name="delete-assignment"),
    path("assignments/<id:pk>/groups/", assignments.group_deadlines, name="group-deadlines"),
    path(
        "deadlines/<id:pk>/withdraw", assignments.withdraw_group_deadline, name="withdraw-deadline"
    ),
    path("assignments/<id:pk>/columns/new/", columns.add, name="new-column"),
    path("columns/<id:pk>/", columns.fill_in, name="column"),
    path("columns/<id:pk>/edit/", columns.edit, name="edit-column"),
    path("columns/<id:pk>/delete", columns.delete, name="delete-column"),
    path("problems/", packages.index, name="packages"),
    path("problems/<str:name>/", packages.versions, name="versions"),
    path("problems/<str:name>/delete", packages.delete, name="delete-problem"),
    path("problems/<str:name>/best/", regrading.best, name="best"),
    path("problems/<str:name>/rejudge/", regrading.preview, name="rejudge"),
    path("problems/<str:name>/final/", final.progress, name="final"),
    path("packages/<id:pk>.zip", packages.download, name="package-zip"),
    path("packages/<id:pk>/salt", packages.salt, name="salt"),
    path("packages/<id:pk>/rejudge", regrading.start, name="start-rejudge"),
    path("rejudges/<id:pk>/apply", regrading.apply, name="apply-rejudge"),
    path("rejudges/<id:pk>/discard", regrading.discard, name="discard-rejudge"),
    path("platform/", include(lti_in_a_course)),
    path("copies/", copies.index, name="copies"),
    path("copies/handed-out", copies.hand_out, name="hand-out"),
    path("copies/<str:name>/", copies.group, name="copies-group"),
    path("copies/<str:name>/dismiss", copies.dismiss, name="dismiss"),
    path("review/", review.index, name="review"),
    path("review/<str:name>/", review.problem, name="review-problem"),
    path("retry", regrading.retry, name="retry"),
]

in_a_course: list[URLPattern | URLResolver] = [
    path("problems/<str:name>/", problems.problem, name="problem"),
    path("problems/<str:name>/editorial/", problems.editorial, name="editorial"),
    path("problems/<str:name>/handout/", problems.handout, name="handout"),
    path("problems/<str:name>/leaderboard/", standings.table, name="leaderboard"),
    path("problems/<str:name>/files/<path:file>", problems.attachment, name="attachment"),
    path("problems/<str:name>/draft", editor.save_draft, name="draft"),
    path("problems/<str:name>/trials", editor.start_trial, name="start-trial"),
    path("trials/<id:pk>/", editor.trial_result, name="trial"),
    path("progress/", grades.own_progress, name="progress"),
    path("submissions/", submissions.history, name="history"),
    path("standings/", standings.index, name="all-standings"),
    path("standings/<str:name>/", standings.table, name="standings"),
    path("standings/<str:name>/gallery/", standings.pictures, name="gallery"),
    path("standings/<str:name>/own-name", standings.show_own_name, name="show-own-name"),
    path("standings/<str:name>/show", standings.show_to_class, name="show-to-class"),
    path("teach/", include(teach)),
]

urlpatterns = [
    path("", courses.home, name="home"),
    path("courses/", courses.index, name="courses"),
    path("start/<id:pk>/", starting.start, name="start"),
    path("courses/<slug:course>/", courses.front, name="course"),
    path("courses/<slug:course>/", include(in_a_course)),
    # Without a course's name, these addresses lead into the server's first course.
    path("", include((in_a_course, "first"))),
    path("submissions/<id:pk>/", submissions.page, name="submission"),
    path("submissions/<id:pk>/source", submissions.source, name="source"),
    path("submissions/<id:pk>/files/<id:file>", submissions.sent_file, name="sent-file"),
    path("submissions/<id:pk>/choose", final.choose, name="choose"),
    path("submissions/<id:pk>/void", marks.void, name="void"),
    path("submissions/<id:pk>/comments", marks.comment, name="comment"),
    path(
        "submissions/<id:pk>/comments/<id:comment>/delete",
        marks.delete_comment,
        name="delete-comment",
    ),
    path("pictures/<id:pk>", submissions.picture, name="picture"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.ChangePassword.as_view(), name="password"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("welcome/<uidb64>/<token>/", accounts.Welcome.as_view(), name="welcome"),
    path("confirm/<token>/", accounts.Confirm.as_view(), name="confirm"),
    path("lti/", include(lti_for_the_server)),
    path("healthz", healthz, name="healthz"),
    path("api/", api_urls()),
]
