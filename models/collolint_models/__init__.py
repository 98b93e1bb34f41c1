"""The bundled English model."""

from pathlib import Path

ENGLISH = Path(__file__).with_name("english")
