"""Errors that users can act on."""


class CollolintError(Exception):
    """Bad input or a missing part. The message is one line that names the cause."""


class ModelError(CollolintError):
    """A model file is missing, damaged or of another kind."""


def missing_extra(feature: str, extra: str) -> CollolintError:
    command = f'pip install ".[{extra}]"'
    return CollolintError(
        f"{feature} needs the '{extra}' extra: run {command} in collolint's folder"
    )
