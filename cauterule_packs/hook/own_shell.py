"""What the user's start-up files make of a name. Only the shell can follow them all, so we ask it, as agents do."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from cauterule_packs.files import decoded
from cauterule_packs.rules.situation import UnknownError

_PATIENCE = 4  # seconds
_END = "all is told"
# The answer goes to a file: start-up files print what they like, and leave programs that would hold a pipe open.
# The shell ends by a signal, so that it writes no history and runs no logout file.
_QUESTION = f"""
[ -z "$BASH_VERSION" ] || . ~/.bashrc
{{
  command -v -- "$CAUTER_NAME"
  typeset -f -- "$CAUTER_NAME"
  for option in $(setopt); do echo "setopt $option"; done
  echo "${{CDPATH:+CDPATH=}}"
  command env | command grep -o '^GIT_[A-Z_]*='
  echo {_END}
}} >| "$CAUTER_ANSWER"
kill -9 $$
"""


def meaning_of(folder: str, env: Mapping[str, str], name: str) -> str:
    """Its path, alias or function, then zsh's options and the names of the settings for `cd` and git."""
    shell = env.get("SHELL", "")
    shell = shell if os.path.basename(shell) in ("bash", "zsh") else "bash"  # agents use no other
    with tempfile.NamedTemporaryFile() as answer:
        given = {key: value for key, value in env.items() if not key.startswith("GIT_")}  # we see those ourselves
        _ask(shell, folder, given | {"CAUTER_NAME": name, "CAUTER_ANSWER": answer.name})
        text = decoded(Path(answer.name).read_bytes())
    if _END not in text:
        raise UnknownError
    return text


def _ask(shell: str, folder: str, env: Mapping[str, str]) -> None:
    """With no terminal, so that nothing can wait for a key."""
    null, command = subprocess.DEVNULL, [shell, "-lic", _QUESTION]
    try:
        process = subprocess.Popen(
            command, cwd=folder, env=env, stdin=null, stdout=null, stderr=null, start_new_session=True
        )
    except OSError as error:
        raise UnknownError from error
    try:
        process.wait(_PATIENCE)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
