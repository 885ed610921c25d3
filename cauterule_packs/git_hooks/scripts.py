"""Our lines in one hook file. A hook that is there keeps working at every instant, and comes back byte for byte."""

import os
import re
import sys
from pathlib import Path

from cauterule_packs.errors import CauterError
from cauterule_packs.files import read_bytes, write_atomically
from cauterule_packs.git.hooks import OUR_BLOCK

_MAX_HOOK_BYTES = 64 * 1024 * 1024  # a hook may be a compiled program
_SHELL_SCRIPT = rb"#! ?\S*/(?:env (?:-S )?)?(?:ba|da|z|k)?sh\b[^\r\n]*\n"
# The whole of a hook that we made, around our block. On Windows, pre-commit looks an interpreter up by its name.
_SHEBANG = b"#!/usr/bin/env sh\n" if sys.platform == "win32" else b"#!/bin/sh\n"
_OWN_START = _SHEBANG + b"# Made by `cauter hooks install`.\n"
_RUN_KEPT = b'kept="${0%.legacy}.before-cauter"\nif [ -x "$kept" ]; then exec "$kept" "$@"; fi\n'


def content_of(hook: Path) -> bytes:
    return read_bytes(hook, _MAX_HOOK_BYTES) if hook.is_file() else b""


def has_block(hook: Path) -> bool:
    return re.search(OUR_BLOCK, content_of(hook)) is not None


def add_block(hook: Path, block: bytes, is_read_by_sh: bool = False) -> bool:
    """Returns whether the file changed. Husky's scripts are read by `sh`, whatever their mode and first line."""
    text = content_of(hook)
    if has_block(hook):
        was_off = not is_read_by_sh and not os.access(hook, os.X_OK)
        if was_off:
            hook.chmod(hook.stat().st_mode | 0o111)
        return write_atomically(hook, re.sub(OUR_BLOCK, lambda _: block, text, count=1)) or was_off
    if not os.path.lexists(hook):
        return write_atomically(hook, _OWN_START + block, 0o755)
    start = re.match(_SHELL_SCRIPT, text)
    if is_read_by_sh or (start and not hook.is_symlink() and os.access(hook, os.X_OK)):
        # In place, as many hooks go by their own name; and first, as many end in `exit` or `exec`.
        position = start.end() if start else 0
        return write_atomically(hook, text[:position] + block + text[position:])
    _keep_a_copy(hook)
    write_atomically(_draft(hook), _OWN_START + block + _RUN_KEPT, 0o755)
    _draft(hook).replace(hook)  # the hook itself, and not what it may link to
    return True


def remove_block(hook: Path) -> bool:
    """Returns whether the file changed. What an interrupted install left behind is put right too."""
    rest, found = re.subn(OUR_BLOCK, b"", content_of(hook))
    kept = _kept(hook)
    _draft(hook).unlink(missing_ok=True)
    if found and rest not in (_OWN_START, _OWN_START + _RUN_KEPT):
        return write_atomically(hook, rest)
    if found and rest != _OWN_START and os.path.lexists(kept):
        kept.replace(hook)
        return True
    if found:
        hook.unlink()
    elif _is_same(hook, kept):
        kept.unlink()
    return bool(found)


def _keep_a_copy(hook: Path) -> None:
    kept = _kept(hook)
    if _is_same(hook, kept):
        return
    if os.path.lexists(kept):
        raise CauterError(f"{kept} is in the way of keeping {hook.name}. Remove or rename it, and try again.")
    if hook.is_symlink():
        kept.symlink_to(hook.readlink())
    else:
        write_atomically(kept, read_bytes(hook, _MAX_HOOK_BYTES), hook.stat().st_mode)


def _is_same(hook: Path, kept: Path) -> bool:
    if hook.is_symlink() or kept.is_symlink():
        return hook.is_symlink() and kept.is_symlink() and hook.readlink() == kept.readlink()
    return hook.is_file() and kept.is_file() and content_of(hook) == content_of(kept)


def _kept(hook: Path) -> Path:
    """The same for `pre-commit.legacy` as for `pre-commit`, since a manager may rename ours."""
    return hook.with_suffix(".before-cauter")


def _draft(hook: Path) -> Path:
    return hook.with_name(f".{hook.name}.cauter-new")
