"""The pre-commit hook's work that needs no rule. Most commits touch none, and should not wait for the CLI to load."""

import contextlib
import os
import sys
from collections.abc import Iterator

from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.git.variables import OWN_COMMIT_VARIABLE
from cauterule_packs.hook.notices import take_notices
from cauterule_packs.hook.start_learner import start_learning
from cauterule_packs.project import Project, open_project
from cauterule_packs.text import counted, printable


def before_ordinary_commit() -> None:
    """The hook has seen that no rule is staged, so nothing here is worth stopping the commit."""
    if os.environ.get(OWN_COMMIT_VARIABLE):
        return
    with only_warning():
        start_learning(project := open_project())
        if not os.path.samestat(os.fstat(2), os.stat(os.devnull)):  # as it is where the commit does not wait for us
            tell_news(project, touches_rules=False)
    os._exit(0)  # which spares the commit the interpreter's tidying up


@contextlib.contextmanager
def only_warning() -> Iterator[None]:
    """For what is not worth stopping a commit."""
    try:
        yield
    except (CauterError, OSError) as error:
        _tell(f"warning: cauter: {error}")


def tell_news(project: Project, touches_rules: bool) -> None:
    """On a commit that touches no rule, the same candidates are mentioned only once."""
    names = sorted(path.name for path in project.candidates_folder.glob("[!.]*.yaml"))
    is_news = write_atomically(project.mentioned_file, "\n".join(names))
    project.mentioned_file.touch()  # hooks/pre-commit.sh goes by its date
    for notice in take_notices(project):
        _tell(notice)
    if names and (is_news or touches_rules):
        _tell(f"cauter: {counted(len(names), 'candidate rule')} waiting. See `cauter list --candidates`.")


def _tell(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)
