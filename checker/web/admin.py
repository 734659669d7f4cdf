"""The admin site, for the rare edits that have no page of their own."""

from typing import Any

import django_stubs_ext
from django.contrib import admin
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group
from django.http import HttpRequest

from checker.web.models import Assignment, Extension, Problem, User

django_stubs_ext.monkeypatch()

admin.site.site_header = admin.site.site_title = "Sokol"
admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    fields = list_display = ("username", "name", "email", "group", "is_staff", "is_active")
    list_filter = ("is_staff", "is_active", "group")
    search_fields = ("username", "name", "email")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.password = obj.password or make_password(None)
        obj.save()


@admin.register(Assignment)
class AssignmentAdmin(admin.ModelAdmin[Assignment]):
    list_display = ("title", "opens", "late_penalty")


@admin.register(Extension)
class ExtensionAdmin(admin.ModelAdmin[Extension]):
    list_display = ("student", "task", "deadline")
    list_select_related = ("student", "task__problem")


@admin.register(Problem)
class ProblemAdmin(admin.ModelAdmin[Problem]):
    """Only for deleting one. A problem that has submissions is protected."""

    fields = readonly_fields = ("name",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
