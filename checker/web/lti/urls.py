from django.urls import path

from checker.web.lti import launch_views, views

server_wide = [
    path("", views.platforms, name="lti-platforms"),
    path("connect/", views.confirm, name="lti-connect"),
    path("register/<slug:link>/", launch_views.register, name="lti-register"),
    path("keys/", launch_views.keys, name="lti-keys"),
    path("login/", launch_views.begin, name="lti-login"),
    path("launch/", launch_views.launch, name="lti-launch"),
    path("choose/", launch_views.choose, name="lti-choose"),
]
in_course = [
    path("", views.status, name="lti-status"),
    path("<int:pk>/disconnect", views.disconnect, name="lti-disconnect"),
    path("<int:pk>/resume", views.resume, name="lti-resume"),
    path("<int:pk>/groups", views.name_groups, name="lti-groups"),
    path("grades/<int:pk>/overwrite", views.overwrite, name="lti-overwrite"),
]
