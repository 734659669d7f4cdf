"""Drops the switches for old rules, whose grades the previous migration has pinned."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = (("web", "0013_pin_old_grades"),)
    operations = (
        migrations.RemoveField("course", "days_of_24_hours"),
        migrations.RemoveField("package", "old_points"),
        migrations.RemoveField("package", "wrongly_linear"),
        migrations.RemoveField("finalentry", "allowed"),
    )
