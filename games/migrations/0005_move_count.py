from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0004_reviews")]

    operations = [
        migrations.AddField(
            model_name="table",
            name="move_count",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
    ]
