"""Gives each course its own names for its members, and works out who set each role.

What a platform evidently gave stays the platform's to change. The rest was set in Sokol, so from
now on it outlives a sync.
"""

from collections import defaultdict
from typing import Any

from django.db import migrations, models


def forwards(apps: Any, editor: Any) -> None:
    def rows(app: str, name: str) -> Any:
        return apps.get_model(app, name)._default_manager.using(editor.connection.alias)

    on_platform = defaultdict(set)
    enrolments = rows("lti", "Enrolment").values_list("connection__course", "account__user", "role")
    for course, user, role in enrolments:
        on_platform[course, user].add(role)
    last = {
        (change.course_id, change.person_id, change.kind): change
        for change in rows("web", "Change").filter(kind__in=("role", "active")).order_by("pk")
    }
    grouped = set(rows("web", "Membership").exclude(groups=None).values_list("pk", flat=True))
    members = list(rows("web", "Membership").select_related("user"))
    for member in members:
        place = member.course_id, member.user_id
        there, role, active = (
            on_platform[place],
            last.get((*place, "role")),
            last.get((*place, "active")),
        )
        by_person = bool(role and role.actor_id)
        if member.role == "student":  # as a roster file leaves everyone
            role_is_ours = by_person and bool(role and role.before)
        else:
            role_is_ours = by_person or member.user.is_staff or member.role not in there
        if active:
            presence_is_ours = bool(active.actor_id)
        else:
            added_here = not role or (role_is_ours and not role.before)
            presence_is_ours = not member.active or (member.role != "student" and added_here)
        member.name, member.email = member.user.name, member.user.email
        ours = {
            "role": role_is_ours,
            "active": presence_is_ours,
            "groups": member.pk in grouped,
            "name": member.name,
            "email": member.email,
        }
        member.sources = {fact: "upgrade" for fact, is_ours in ours.items() if is_ours}
    rows("web", "Membership").bulk_update(members, ["name", "email", "sources"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = (("web", "0008_mistakes_as_findings"), ("lti", "0001_initial"))
    operations = (
        migrations.AddField("membership", "name", models.CharField(blank=True, max_length=200)),
        migrations.AddField("membership", "email", models.EmailField(blank=True, max_length=254)),
        migrations.AddField(
            "membership", "roster_login", models.CharField(blank=True, max_length=150)
        ),
        migrations.AddField("membership", "sources", models.JSONField(default=dict)),
        migrations.RunPython(forwards),
    )
