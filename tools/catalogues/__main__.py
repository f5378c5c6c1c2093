"""Refreshes and compiles every catalogue, then lists what is left for a translator."""

import sys

from django.conf import settings

from tools.catalogues import checking, extracting, files


def refresh() -> int:
    template = extracting.template()
    settings.SCRIPT_MESSAGES.write_text(files.script_index_text(template), "utf-8")
    left = []
    for language in files.languages():
        catalogue = files.read(language)
        catalogue.update(template, update_creation_date=False)
        files.write(language, catalogue)
        left += [f"{language}: {problem}" for problem in checking.problems(catalogue, template)]
    print("\n".join(left) or f"All {len(template)} messages are translated.")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(refresh())
