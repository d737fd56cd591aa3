from typing import Any

from django.db import migrations


def add_group(apps: Any, schema_editor: Any) -> None:
    """Its one permission opens the moderation pages, and none of Django's editing forms."""
    audit_log, _ = apps.get_model("contenttypes", "ContentType").objects.get_or_create(
        app_label="accounts", model="auditentry"
    )
    # Django would create the permission only after all migrations have run.
    permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
        content_type=audit_log,
        codename="moderate",
        defaults={"name": "Can moderate players and tables"},
    )
    group, _ = apps.get_model("auth", "Group").objects.get_or_create(name="Moderators")
    group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [migrations.RunPython(add_group, migrations.RunPython.noop)]
