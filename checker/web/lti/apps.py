from django.apps import AppConfig


class Lti(AppConfig):
    name = "checker.web.lti"

    def ready(self) -> None:
        from checker.web.grades.changes import grades_changed
        from checker.web.lti.grades import mark_due

        grades_changed.connect(mark_due)
