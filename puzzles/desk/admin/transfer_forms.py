from typing import Self

from django import forms

from puzzles.desk.transfer.exporting import Scope
from puzzles.desk.transfer.files import reading
from puzzles.desk.transfer.files.dates import DateOrder
from puzzles.desk.transfer.files.reading import MAX_BYTES, MAX_MEGABYTES, MAX_ROWS
from puzzles.desk.transfer.files.writing import FORMATS
from solver.shapes import SHAPES

ENCODINGS = [
    ("", "Unicode or Western"),
    ("cp1250", "Central European (Windows-1250)"),
    ("cp1251", "Cyrillic (Windows-1251)"),
    ("cp1253", "Greek (Windows-1253)"),
    ("cp1254", "Turkish (Windows-1254)"),
    ("cp1255", "Hebrew (Windows-1255)"),
    ("cp1256", "Arabic (Windows-1256)"),
    ("cp1257", "Baltic (Windows-1257)"),
    ("cp1258", "Vietnamese (Windows-1258)"),
    ("cp874", "Thai (Windows-874)"),
    ("cp932", "Japanese (Shift JIS)"),
    ("gb18030", "Simplified Chinese (GBK)"),
    ("cp950", "Traditional Chinese (Big5)"),
    ("cp949", "Korean (Windows-949)"),
    ("mac_roman", "Western European (old Mac)"),
    ("utf-8", "UTF-8"),
    ("utf-16-le", "UTF-16, little-endian"),
    ("utf-16-be", "UTF-16, big-endian"),
]
PASTED = "Pasted text"


class OptionsForm(forms.Form):
    dates = forms.ChoiceField(
        label="A date such as 03/04/2031",
        required=False,
        choices=[
            ("", "Stops the import"),
            (DateOrder.DAY_FIRST.value, "Is day-first: 3 April"),
            (DateOrder.MONTH_FIRST.value, "Is month-first: March 4"),
        ],
    )
    encoding = forms.ChoiceField(label="The file's encoding", required=False, choices=ENCODINGS)
    black = forms.CharField(
        label="The symbol for black",
        required=False,
        max_length=20,
        help_text="Only if it is unusual. b, 1, # and X are black by themselves.",
    )
    shape = forms.ChoiceField(
        label="The shape of a press",
        required=False,
        help_text="For rows that do not say.",
        choices=[("" if name == "cross" else name, one.label) for name, one in SHAPES.items()],
    )
    wrap = forms.BooleanField(label="Edges wrap, unless a row says otherwise", required=False)
    pack = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def without_encoding(self) -> Self:
        """For pasted text, which the browser has decoded already."""
        del self.fields["encoding"]
        return self

    def options(self) -> reading.Options:
        given = self.cleaned_data
        return reading.Options(
            dates=DateOrder(given["dates"]) if given["dates"] else None,
            encoding=given.get("encoding", ""),
            black=given["black"] or None,
            wrap=given["wrap"],
            shape=given["shape"] or None,
            pack=given["pack"],
        )


class SourceForm(forms.Form):
    file = forms.FileField(
        required=False,
        max_length=255,
        help_text=f"A workbook or text. Up to {MAX_ROWS:,} puzzles and {MAX_MEGABYTES} MB.",
    )
    text = forms.CharField(
        label="Or paste boards, or cells from a spreadsheet",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )

    def clean(self) -> None:
        if self.errors:
            return
        if self.cleaned_data["file"] and self.cleaned_data["text"].strip():
            raise forms.ValidationError("Choose a file or paste text, not both.")
        if not (self.cleaned_data["file"] or self.cleaned_data["text"].strip()):
            raise forms.ValidationError("Choose a file, or paste some text.")

    @property
    def source_name(self) -> str:
        return str(file.name) if (file := self.cleaned_data["file"]) else PASTED

    def read(self) -> bytes:
        if file := self.cleaned_data["file"]:
            return bytes(file.read(MAX_BYTES + 1))
        # With the byte-order mark, there is no encoding to guess.
        return bytes(self.cleaned_data["text"].encode("utf-8-sig"))


class FormatForm(forms.Form):
    format = forms.ChoiceField(
        choices=[(extension, format.label) for extension, format in FORMATS.items()], initial="csv"
    )


class ExportForm(FormatForm):
    only = forms.ChoiceField(label="Puzzles", choices=Scope.choices, initial=Scope.ALL)
    field_order = ["only", "format"]
