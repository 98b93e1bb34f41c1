import io
import re
import zipfile

import pytest

from collolint.formats import mask_source
from collolint.formats.mask import BREAK, OPAQUE, SKIP
from collolint.settings import Settings


@pytest.fixture(scope="session")
def prose():
    """Show a mask as the checker reads it: ¶ between blocks, and § for code."""

    def show(source, format_name, **settings):
        masked = mask_source(source, format_name, Settings(**settings))
        assert len(masked) == len(source)
        blocks = re.sub(f"{OPAQUE}+", "§", masked.replace(SKIP, "")).split(BREAK)
        return " ¶ ".join(" ".join(block.split()) for block in blocks if block.strip())

    return show


@pytest.fixture(scope="session")
def docx():
    """Pack the XML of a body, and of any footnotes, as a Word document."""
    namespaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    )

    def pack(body, notes="", prolog=""):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            document = f"{prolog}<w:document {namespaces}><w:body>{body}</w:body></w:document>"
            archive.writestr("word/document.xml", document)
            footnotes = f"<w:footnotes {namespaces}>{notes}</w:footnotes>"
            archive.writestr("word/footnotes.xml", footnotes)
        return file.getvalue()

    return pack
