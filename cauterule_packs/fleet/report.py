"""What the rules did in each repository, from the evidence that its clones have pooled."""

import contextlib
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.fleet.repositories import checkout, each_at_once, explained, shown
from cauterule_packs.project import Project
from cauterule_packs.reports.summary import Summary, summary
from cauterule_packs.sync.exchange import sync


class FleetReport(NamedTuple):
    summaries: dict[str, Summary]  # by URL
    errors: dict[str, str]


def fleet_report(urls: Sequence[str], since: float, advance: Callable[[], None]) -> FleetReport:
    """Nothing is sent. All is fetched before any is read, as reading may start processes."""
    found, projects = FleetReport({}, {}), {}
    with contextlib.ExitStack() as clones:

        def fetch(url: str) -> Project:
            project = clones.enter_context(checkout(url))
            sync(project, "origin", send=False)
            return project

        for url, fetched in each_at_once(urls, fetch):
            if isinstance(fetched, str):
                found.errors[url] = fetched
            else:
                projects[url] = fetched
            advance()
        for url, project in projects.items():
            try:
                found.summaries[url] = summary(project, since, name_of(url))
            except CauterError as error:
                found.errors[url] = explained(error, url).replace(f"{project.root}/", "")
    return found


def name_of(url: str) -> str:
    return "/".join(re.split("[/:]", shown(url).rstrip("/").removesuffix(".git"))[-2:])
