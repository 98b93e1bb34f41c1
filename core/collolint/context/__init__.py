"""The context tier: a masked language model that reads a suspect in its sentence."""

import os

# Both libraries report to their makers unless these are set before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
