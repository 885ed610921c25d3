"""A correction leaves a line alone that may work in the agent's own shell."""

import shutil

import pytest

from cauterule_packs.project import open_project
from cauterule_packs.rules.grants import give_consent
from tests.hooking import after, answered, before, with_rules
from tests.support import Repo, missing

GREP = "grep -r x --include=*.py ."
RULES = {
    "push": ("git push", "{os: [linux, macos]}", "git push -u origin HEAD"),
    "tool": ("own-tool", "{not: {program: own-tool}}", "bin/{command}"),
    "folder": ("cd src", "{not: {file: ./src}}", "cd ../src"),
    "word": ("grep", "{line: unquoted}", "{quoted}"),
}


@pytest.fixture
def is_corrected(repo, monkeypatch):
    monkeypatch.setenv("SHELL", shutil.which("zsh") or missing("zsh"))
    with_rules(repo)
    for name, (command, condition, instead) in RULES.items():
        repo.add_rule(
            f"id: {name}\nformat: 3\nwhen: {{trigger: it is sure to fail, command: {command}, if: {condition}}}\n"
            f"do: {{directive: Write it so., instead: '{instead}', guard: fix, policy: false}}\n"
        )
    repo.commit()
    give_consent(open_project(repo.path))
    return lambda line, agent="claude": "corrected" in str(answered(repo, agent, before(agent, repo.path, line)))


def test_what_the_line_itself_sets(is_corrected):
    assert all(map(is_corrected, ["git push", "git -C . push", "JAVA_HOME=x git push", "own-tool", GREP]))
    working = [
        "git -c remote.origin.push=HEAD:refs/for/main push",
        "git --git-dir=../other/.git push",
        "GIT_DIR=../other/.git git push",
        "GIT_CONFIG_GLOBAL=other git push",
        "hash -p /bin/true own-tool; own-tool",
        f"setopt nonomatch; {GREP}",
    ]
    assert not list(filter(is_corrected, working))


@pytest.mark.parametrize(
    ("line", "text", "near_miss"),
    [
        ("own-tool", "alias a=b own-tool='docker compose run app own-tool'", "alias t=own-tool"),
        ("own-tool", "own-tool () { true; }", "my-own-tool() { true; }"),
        ("own-tool", "function own-tool {\n:\n}", "  # alias own-tool=true"),
        ("own-tool", 'export PATH="$HOME/tools/bin:$PATH"', "export PATH=~/bin:$PATH"),
        ("own-tool", "path+=(/opt/none ~/tools/bin)", "MANPATH=~/tools/bin"),
        ("git push", "export GIT_CONFIG_COUNT=1", "export CDPATH=~ GIT_EDITOR=vi"),
        ("cd src", "cdpath=(~/code)", "alias cdd='cd ..'"),
        (GREP, "setopt extended_glob NO_NOMATCH", "alias grep='grep --color'"),
        (GREP, "alias grep='noglob grep'", "setopt extended_glob"),
        ("own-tool", 'eval "$(echo alias own-tool=true)"', "sleep 2 &"),
        ("own-tool", "exec true", "echo Welcome; read answer"),
    ],
)
def test_what_a_start_up_file_sets(is_corrected, home, line, text, near_miss):
    Repo(home).write("tools/bin/own-tool", "#!/bin/sh\n")
    (home / "tools/bin/own-tool").chmod(0o755)
    Repo(home).write("kit/start.sh", 'for name in more; do . "$KIT/../.$name"; done\n')
    (home / ".zshrc").write_text("export KIT=$HOME/kit\nsource $KIT/start.sh\n")
    (home / ".more").write_bytes(f"{near_miss}\n".encode() + b"# caf\xe9\n")
    assert is_corrected(line)
    (home / ".more").write_text(text)
    assert not is_corrected(line)


def test_bash_is_asked_too_and_a_shell_that_hangs_is_a_doubt(is_corrected, home, monkeypatch):
    monkeypatch.setenv("SHELL", "/usr/bin/fish")
    assert is_corrected("own-tool")
    (home / ".bashrc").write_text("case $- in *i*) ;; *) return;; esac\nalias own-tool=true\n")
    assert not is_corrected("own-tool")
    monkeypatch.setattr("cauterule_packs.hook.own_shell._PATIENCE", 0.2)
    (home / ".bashrc").write_text("sleep 60\n")
    assert not is_corrected("own-tool")


def test_the_shell_is_started_only_for_a_correction_that_will_act_and_never_logs_out(is_corrected, repo, home):
    (home / ".zshrc").write_text("echo >> ~/started; HISTFILE=~/history SAVEHIST=9; print -s typed\n")
    (home / ".zlogout").write_text("touch ~/left\n")
    assert not is_corrected("own-tool || true")
    repo.cauter("match", "--command", "own-tool")
    assert not (home / "started").exists()
    assert is_corrected("own-tool")
    open_project(repo.path).consent_file.unlink()
    assert not is_corrected("own-tool")
    assert (home / "started").read_text() == "\n" and not (home / "left").exists() and not (home / "history").exists()


@pytest.mark.parametrize("earlier", ["source ../env/bin/activate", "PATH=bin:$PATH", "own-tool() { true; }"])
@pytest.mark.parametrize(("agent", "keeps_shell"), [("claude", False), ("cursor", True)])
def test_what_an_earlier_call_set_counts_where_the_shell_stays(is_corrected, repo, agent, keeps_shell, earlier):
    answered(repo, agent, after(agent, repo.path, "cd . && ls"))
    assert is_corrected("own-tool", agent)
    answered(repo, agent, after(agent, repo.path, earlier))
    assert is_corrected("own-tool", agent) != keeps_shell
