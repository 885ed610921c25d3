"""The background learner: one for a repository, at low priority, and out of the way of the user's git commands."""

import contextlib
import gc
import json
import os
import sys
import time
import zlib
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.files import locked
from cauterule_packs.git.process import operation_in_progress
from cauterule_packs.git_hooks import managers as git_hooks
from cauterule_packs.hook.background import yield_processor
from cauterule_packs.hook.consent import needing_consent
from cauterule_packs.hook.log import faults_logged, log
from cauterule_packs.hook.memory import forget_old_runs
from cauterule_packs.hook.notices import leave_notice
from cauterule_packs.hook.start_learner import is_paused, process_facts
from cauterule_packs.learn.across_projects import Offer
from cauterule_packs.packs.outdated import update_notice
from cauterule_packs.project import Project, find_project
from cauterule_packs.reports.retention import expire_history
from cauterule_packs.review.deliver import Delivery, Mode, configured_mode, why_not_pushed
from cauterule_packs.review.offered import note_offered, reject_deleted
from cauterule_packs.review.privacy import NeedsAPersonError
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.safety.redaction import redact
from cauterule_packs.sync.identity import is_due

_SETTLE_SECONDS = 1  # a burst of steps asks once
_REST_PER_CPU_SECOND = 3  # so learning takes at most a quarter of one core
_REST_AFTER_HOST = 300
_LONGEST_REST = 600
_FIRST_PAUSE, _LONGEST_PAUSE = 60, 3600
_GIT_PATIENCE = 600
_POLL_SECONDS = 0.2


class _Request(NamedTuple):
    path: Path
    root: str
    git: list[int]


class _Round(NamedTuple):
    asked_host: bool = False
    trouble: str = ""  # what went wrong, if nothing else came of it


class _PostponedError(Exception):
    """The requests stay, and the next hook that asks takes them up."""


def serve(home: Project) -> None:
    # A request made as the lock is let go finds it held, so look again afterwards.
    while _requests(home) and not is_paused(home):
        with locked(home.learner_lock, wait=False) as mine:
            if not mine:
                return
            try:
                _round(home)
            except _PostponedError:
                return


def _round(home: Project) -> None:
    rest_marker = home.learner_rest_file
    rest = rest_marker.stat().st_mtime - time.time() if rest_marker.exists() else 0
    _sleep(home, min(max(rest, _SETTLE_SECONDS), _LONGEST_REST))
    project = _worktree(home)
    _wait_for_git(project)
    taken = _requests(home)
    spent = _cpu_seconds()
    result = _learn(project)
    if result.trouble and not _exists(project):  # it was removed under us, so another takes the requests
        return
    for request in taken:
        request.path.unlink(missing_ok=True)
    _pause_on_repeat(home, result.trouble)
    rest = _REST_AFTER_HOST if result.asked_host else _REST_PER_CPU_SECOND * (_cpu_seconds() - spent)
    _set_until(rest_marker, "", rest)


def _worktree(home: Project) -> Project:
    """The one that asked last, or else any that is left."""
    linked = [Path(os.fsdecode(each.read_bytes()).strip()) for each in home.common_dir.glob("worktrees/*/gitdir")]
    roots = [*(Path(each.root) for each in reversed(_requests(home))), home.common_dir.parent]
    for project in map(find_project, [*roots, *(each.parent for each in linked)]):
        if project and project.common_dir == home.common_dir:
            os.chdir(project.root)
            return project
    raise _PostponedError


def _exists(project: Project) -> bool:
    return (project.root / ".git").exists() and project.git_dir.exists()


def _pause_on_repeat(home: Project, trouble: str) -> None:
    """The same trouble twice in a row starts a pause, which doubles each time."""
    path, mark = home.learner_pause_file, str(zlib.crc32(trouble.encode(errors="replace")))
    if not trouble:
        path.unlink(missing_ok=True)
        return
    marks = [each for each in (path.read_text(errors="replace").split() if path.exists() else ()) if each == mark]
    seconds = min(_FIRST_PAUSE << (len(marks) - 1), _LONGEST_PAUSE) if marks else -1
    _set_until(path, " ".join([*marks[:8], mark]), seconds)


def _set_until(path: Path, text: str, seconds: float) -> None:
    path.write_text(text)
    os.utime(path, (time.time() + seconds,) * 2)


def _learn(project: Project) -> _Round:
    with faults_logged(project, "learning"):
        try:
            return _learn_as_configured(project)
        except _PostponedError:
            return _Round()
        except CauterError as error:
            if _exists(project):
                _complain(project, "learning stopped", error)
            return _Round(trouble=str(error))
    return _Round(trouble="a fault of ours")


def _learn_as_configured(project: Project) -> _Round:
    forget_old_runs(project)
    expire_history(project, partial(leave_notice, project))  # which also takes in the steps that wait
    _sync_if_due(project)
    if wanted := needing_consent(load_rules(project), project):
        leave_notice(project, f"this repository wants cauter to {', and to '.join(wanted)}. To consent: `cauter init`.")
    if (mode := configured_mode(project.user if project.is_visited else project)) is None:
        return _Round()
    from cauterule_packs.learn.loop import Options, learn

    if project.is_visited:  # what passes stays a candidate
        _leave_offers(project, learn(project, Options(paths=[])).offers)
        return _Round()
    for notice in reject_deleted(project):
        leave_notice(project, notice)
    learned = learn(project, Options(paths=[], mode=mode), before_writing=partial(_wait_for_git, project))
    note_offered(project, learned.promotions)
    for promotion in learned.promotions:
        leave_notice(project, _worded(promotion, mode))
    faults = []
    for refusal in learned.refusals:
        if isinstance(refusal, NeedsAPersonError):
            leave_notice(project, str(refusal))
        else:
            faults.append(refusal)
            _complain(project, "a rule could not be promoted", refusal)
    _leave_offers(project, learned.offers)
    _leave_other_news(project)
    trouble = "" if learned.promotions else "\n".join(map(str, faults))
    return _Round(mode == Mode.PR and bool(learned.promotions or faults), trouble)


def _leave_offers(project: Project, offers: list[Offer]) -> None:
    for offer in offers:
        leave_notice(project, offer.text)


def _sync_if_due(project: Project) -> None:
    if is_due(project, read_config(project).syncs):
        from cauterule_packs.sync.exchange import sync

        try:
            for ref, why in sync(project).skipped.items():
                leave_notice(project, f"sync skipped {ref}: {why}.")
        except CauterError as error:  # offline, a clone still learns from its own runs
            _complain(project, "sync failed", error)


def _leave_other_news(project: Project) -> None:
    if why := why_not_pushed(project):
        leave_notice(project, why)
    if git_hooks.was_lost(project):
        leave_notice(
            project, "commits no longer check the rules: our git hook was replaced. Run `cauter hooks install`."
        )
    if project.packs_folder.is_dir() and (news := update_notice(project)):
        leave_notice(project, news)


def _worded(promotion: Delivery, mode: str) -> str:
    if promotion.url:
        return f"learned the rule {promotion.id}. Review it at {promotion.url}"
    text = f"learned the rule {promotion.id}: {promotion.message.rstrip('.')}."
    if promotion.branch and mode != "pr":  # where a request was wanted, the message says what to do
        text += f" Review it with `cauter diff HEAD {promotion.branch}`, then merge or delete the branch."
    return text


def _complain(project: Project, what: str, error: CauterError) -> None:
    log(project, f"{what}: {error}")
    leave_notice(project, f"{what}: {redact(str(error))}")


def _wait_for_git(project: Project) -> None:
    deadline = time.monotonic() + _GIT_PATIENCE
    while operation_in_progress(project.git_dir) or any(map(_is_git, _awaited(project))):
        if time.monotonic() > deadline:
            raise _PostponedError
        _sleep(project, _POLL_SECONDS)


def _awaited(project: Project) -> list[int]:
    return [pid for request in _requests(project) for pid in request.git]


def _is_git(pid: int) -> bool:
    facts = process_facts(pid)
    return facts is not None and facts[0] == "git"


def _sleep(project: Project, seconds: float) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        time.sleep(min(left, 1))
        if not project.learner_lock.exists():  # the repository was removed, and must not come back in part
            raise _PostponedError


def _requests(project: Project) -> list[_Request]:
    requests = []
    for path in sorted(project.learning_requests_folder.glob("*.json")):
        try:
            requests.append(_Request(path, **json.loads(path.read_bytes())))
        except (OSError, ValueError, TypeError):
            with contextlib.suppress(OSError):
                path.unlink()
    return requests


def _cpu_seconds() -> float:
    return sum(os.times()[:4])


if __name__ == "__main__":
    os.closerange(3, 256)  # or it would hold the pipes of whoever ran git open
    yield_processor()
    gc.set_threshold(50_000)  # as for any command
    git_folder = Path(sys.argv[1])
    serve(Project(git_folder.parent, git_folder, git_folder))
