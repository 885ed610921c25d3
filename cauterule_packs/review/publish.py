"""Publishing a pack: validate it, check its version, replay it, and only then tag."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.documents.load import InvalidDocumentError, Problem
from cauterule_packs.packs import contents, tagging
from cauterule_packs.packs.tagging import Publication
from cauterule_packs.project import open_project
from cauterule_packs.replay.verdict import FAIL, Judgement
from cauterule_packs.review.validate import validate_paths
from cauterule_packs.rules.rule import Rule


class Published(NamedTuple):
    publication: Publication
    remote: str | None
    judgements: list[Judgement]
    warnings: list[Problem]
    is_done: bool  # tagged, and pushed if there is a remote

    @property
    def failed(self) -> list[Judgement]:
        return [each for each in self.judgements if each.verdict == FAIL]


def publish(
    folder: Path, judge: Callable[[list[Rule]], list[Judgement]], push: bool, dry_run: bool, sign: bool = False
) -> Published:
    project = open_project(folder)
    remote = tagging.default_remote(project) if push else None
    manifest = contents.manifest_path(contents.paths_in(folder, str(folder)))
    report = validate_paths([folder / str(manifest)], Path.cwd())
    if report.problems:
        raise InvalidDocumentError(report.problems)
    publication = tagging.prepare(project, folder, remote)
    result = Published(publication, remote, judge(publication.rules), report.warnings, is_done=False)
    if result.failed or dry_run:
        return result
    tagging.create_tag(project, publication, sign)
    if remote:
        tagging.push_tag(project, publication, remote)
    return result._replace(is_done=True)
