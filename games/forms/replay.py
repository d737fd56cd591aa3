"""The address of a position in a replay."""

from django import forms


class PositionForm(forms.Form):
    """Either `deal`, `turn` and `step`, or the slider's `at`, which counts all positions."""

    deal = forms.IntegerField(required=False, min_value=1)
    turn = forms.IntegerField(required=False, min_value=0)
    step = forms.IntegerField(required=False, min_value=0)
    at = forms.IntegerField(required=False, min_value=0)
    seat = forms.IntegerField(required=False, min_value=1)

    @property
    def address(self) -> tuple[int, int, int]:
        data = self.cleaned_data
        return data["deal"] or 1, data["turn"] or 0, data["step"] or 0
