"""A record from a file, or typed into the page."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.errors import printable
from games.engine.record import MAX_BYTES, Record, RecordError, read_record


class UploadForm(forms.Form):
    file = forms.FileField(label=_("Record file"), required=False, allow_empty_file=True)
    text = forms.CharField(
        label=_("Or paste or type a record"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "autocapitalize": "off"}),
    )
    record: Record

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if file is None and not text.strip():
            raise forms.ValidationError(_("Choose a file, or paste a record."))
        if file is not None and text.strip():
            raise forms.ValidationError(_("There is both a file and a text. Give only one."))
        # A browser sends each line end as two bytes, which must not count against the limit.
        data = text.replace("\r\n", "\n").encode() if file is None else file.read(MAX_BYTES + 1)
        try:
            self.record = read_record(data)
        except RecordError as error:
            cause = error.translated(gettext)
            if file is None:
                self.add_error("text", cause)
            else:
                self.add_error("file", f"{printable(file.name)}: {cause}")
