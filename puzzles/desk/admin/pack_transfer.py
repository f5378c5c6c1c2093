"""A pack's export, and the pack that an import makes."""

from django import forms
from django.contrib import messages
from django.contrib.admin.models import ADDITION, LogEntry
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import content_disposition_header

from puzzles.core.errors import RuleError
from puzzles.daily import schedule
from puzzles.desk import previews
from puzzles.desk.admin import base, pack_actions
from puzzles.desk.admin.transfer_forms import FormatForm
from puzzles.desk.transfer import pack_files
from puzzles.desk.transfer.files.reading import MAX_DESCRIPTION_LENGTH, MAX_TEXT_LENGTH
from puzzles.desk.transfer.files.writing import FORMATS
from puzzles.desk.transfer.importing import Imported
from puzzles.models.upload import Upload
from puzzles.web.identity import staff
from puzzles.web.staff import drafts

# They stand outside the preview's form, and are sent with it.
_WITH_THE_IMPORT = {"form": "reading"}


class ImportedPackForm(drafts.DraftedForm, forms.Form):
    pack_title = forms.CharField(
        label="Title", max_length=MAX_TEXT_LENGTH, widget=forms.TextInput(_WITH_THE_IMPORT)
    )
    pack_description = forms.CharField(
        label="Description",
        max_length=MAX_DESCRIPTION_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 2, "class": "prose", **_WITH_THE_IMPORT}),
    )


def typed(request: HttpRequest, upload: Upload) -> dict[str, str]:
    """What the curator has changed of the title and description, to keep with the preview."""
    form = ImportedPackForm(request.POST, initial=upload.options)
    form.full_clean()
    changed = (name for name in form.changed_data if name in request.POST)
    return {name: form.cleaned_data[name] for name in changed if name in form.cleaned_data}


def make(request: HttpRequest, done: Imported, source: str) -> HttpResponse:
    base.require(request, "add_pack")
    given = base.cleaned(ImportedPackForm(request.POST))
    title, description = (" ".join(given[name].split()) for name in ImportedPackForm.base_fields)
    pack, is_new = pack_files.make(done, title, description, timezone.now())
    if is_new:
        LogEntry.objects.log_actions(staff(request).pk, [pack], ADDITION, f"{source}.")
        drafts.report_saved(request, f"Made “{pack}”. Players see it once you publish it.")
    else:
        messages.info(request, f"“{pack}” has these boards already, so no pack was made.")
    return redirect("admin:puzzles_pack_change", pack.pk)


def export(request: HttpRequest, pk: int) -> HttpResponse:
    base.require(request, "view_puzzle")
    # A download costs ranks, so no mere link may start one.
    form = FormatForm(request.POST if request.method == "POST" else None)
    try:
        pack = pack_actions.pack_at(pk)
        if not form.is_valid():
            return base.page(request, "pack_export", "Export a pack", pack=pack, form=form)
        data = pack_files.write(pack, extension := form.cleaned_data["format"])
    except RuleError as error:
        return base.show_instead(request, error.detail)
    keys = {puzzle.key for puzzle in pack.puzzles()}
    previews.record(staff(request), keys - schedule.pack_keys(), timezone.now())
    name = f"{pack.slug}.{extension}"
    return HttpResponse(
        data,
        content_type=FORMATS[extension].content_type,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
