import subprocess
import sys

import pytest

from cauterule_packs.errors import CauterError
from cauterule_packs.sandbox.backend import View
from cauterule_packs.sandbox.choice import chosen_backend, how_to_get_a_sandbox, install_line, sandbox_problem
from cauterule_packs.sandbox.limits import MEBIBYTE, Limits
from cauterule_packs.sandbox.programs import requirements_of
from cauterule_packs.sandbox.shell import Setting, open_session

SRT = "npm install -g @anthropic-ai/sandbox-runtime"


@pytest.mark.parametrize(
    ("platform", "programs", "problem", "line"),
    [
        ("linux", ["apt-get"], "bubblewrap is not installed", "apt install bubblewrap"),
        ("linux", ["dnf"], "bubblewrap is not installed", "dnf install bubblewrap"),
        ("darwin", ["npm"], "srt is not installed", SRT),
        ("darwin", [], "srt is not installed", f"brew install node && {SRT}"),
        ("win32", [], "the sandbox needs Linux or macOS", "wsl --install"),
    ],
)
def test_what_is_missing_and_the_line_that_installs_it(monkeypatch, tmp_path, platform, programs, problem, line):
    for name in programs:
        (tmp_path / name).touch(0o755)
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        patch.setattr(sys, "platform", platform)
        assert (sandbox_problem(), install_line().removeprefix("sudo ")) == (problem, line)
        assert line in how_to_get_a_sandbox()


def test_an_unknown_back_end_is_refused(monkeypatch):
    monkeypatch.setenv("CAUTER_SANDBOX", "docker")
    with pytest.raises(CauterError, match="CAUTER_SANDBOX is `docker`"):
        chosen_backend()


def test_the_modules_import_without_what_windows_lacks():
    code = "import sys; sys.modules.update(fcntl=None, pwd=None, resource=None); import cauterule_packs.replay.live"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_under_bubblewrap_the_kernel_holds_the_limits_between_readings(monkeypatch, use_backend):
    use_backend("bubblewrap")
    monkeypatch.setattr("cauterule_packs.sandbox.limits.Meter.exceeded", lambda _: None)
    with open_session(View(), Setting(Limits(processes=4, disk_bytes=MEBIBYTE))) as session:
        assert "No space" in session.run("for i in 1 2 3; do head -c 900K /dev/zero > $i; done").output
        assert "fork" in session.run("dash -c 'for i in $(seq 40); do sleep 5 & done'").output


def test_a_dotnet_outside_a_bin_folder_is_shown_with_its_sdk_and_without_the_users_keys(tmp_path):
    for name in ("host/fxr", "sdk", "shared", "corefx/cryptography"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "dotnet").touch()
    assert {each.name for each in requirements_of(tmp_path / "dotnet")[0]} == {"dotnet", "host", "sdk", "shared"}
