"""Who signed a release's tag, by the SSH signatures that git makes."""

import re
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.documents.load import Source
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.packs.sources import Release
from cauterule_packs.text import one_line

_KEY = r"(?:ssh|ecdsa|sk)-[\w@.-]+ +[A-Za-z0-9+/]{40,}=*"
_SIGNATURE = b"-----BEGIN SSH SIGNATURE-----\n"


class SignatureError(FindingError):
    def __init__(self, release: Release, cause: str) -> None:
        what = f"the tag {release.tag} of {release.origin}" if release.tag else f"{release.origin} at {release}"
        super().__init__(
            f"{what} {cause}, and only signed releases of it are taken. Ask its publisher. If their key has changed, "
            "give the new list with `cauter pack install SOURCE --signers FILE`."
        )


def signers_in(source: Source) -> tuple[str, ...]:
    """The lines of a file in git's allowed-signers format, less their comments."""
    signers = []
    for number, line in enumerate(source.text.split("\n"), 1):
        if found := re.match(rf"\s*((?!#|{_KEY})\S.*?\s{_KEY})(?:\s|$)", line.replace("\t", " ")):
            signers.append(found[1])
        elif line.strip() and not line.lstrip().startswith("#"):
            raise CauterError(
                f"{source.name}:{number}: this is no allowed signer. Write a name and then the public key, as in "
                "`release@example.com ssh-ed25519 AAAA…`."
            )
    if not signers:
        raise CauterError(f"{source.name}: it names no signer. Add a line with a name and a public key.")
    return tuple(signers)


def signer_of(release: Release, tag: bytes, signers: Sequence[str]) -> str:
    """The name and the key's fingerprint. `tag` is git's object. No key that the user's own git trusts counts."""
    signed, mark, signature = tag.rpartition(_SIGNATURE)
    if not mark:
        raise SignatureError(release, "has no SSH signature")
    header = signed.partition(b"\n\n")[0].decode(errors="replace")
    if not header.startswith(f"object {release.commit}\ntype commit\ntag {release.tag}\n"):
        raise SignatureError(release, "carries a signature that was made for another tag")
    tagged_at = re.search(r"(?m)^tagger .* (\d{1,10}) [+-]\d+$", header)
    when = time.strftime("%Y%m%d%H%M%S", time.localtime(int(tagged_at[1]) if tagged_at else None))
    with tempfile.TemporaryDirectory(prefix="cauter-") as folder:
        Path(folder, "signers").write_text("\n".join(signers) + "\n", encoding="utf-8")
        Path(folder, "signature").write_bytes(mark + signature)
        options = ("-f", "signers", "-s", "signature", f"-Overify-time={when}")
        for name in _ssh_keygen(folder, b"", "find-principals", *options).splitlines():
            if said := _ssh_keygen(folder, signed, "verify", "-n", "git", "-I", name, *options):
                return one_line(f"{name} {said.split()[-1]}", 200)
        key = _ssh_keygen(folder, signed, "check-novalidate", "-n", "git", "-s", "signature").split()
    cause = f"is signed by the key {key[-1]}, which is not among the signers" if key else "has a bad signature"
    raise SignatureError(release, cause)


def _ssh_keygen(folder: str, message: bytes, *args: str) -> str:
    """Empty if it says no."""
    try:
        done = subprocess.run(["ssh-keygen", "-Y", *args], input=message, cwd=folder, capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CauterError("checking a signature needs `ssh-keygen`. Install OpenSSH 8.9 or newer.") from error
    return done.stdout.decode(errors="replace") if done.returncode == 0 else ""
