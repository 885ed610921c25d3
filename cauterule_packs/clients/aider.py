"""Aider."""

from cauterule_packs.clients.client import Client, ExportTarget, Instructions

_EXPORT = ExportTarget("CONVENTIONS.md", config=".aider.conf.yml")
CLIENT = Client("Aider", instructions=Instructions({"aider": _EXPORT}, ignore_files=(".aiderignore",)))
