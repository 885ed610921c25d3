from tests.support import Repo


def test_the_demo_learns_three_rules_whatever_the_users_git_settings(home):
    (home / ".gitconfig").write_text("[push]\nautoSetupRemote = true\n[commit]\ngpgSign = true\n")
    printed = Repo(home).cauter("demo").stdout
    assert printed.count("\npass ") == 2
    assert "$ git submodule update --init && sh check.sh\n    exit code 0" in printed
    assert "3 of 4 commits" in printed and "stopped: Run `sh check.sh` before you commit." in printed
    assert "git commit -q -m search\n    exit code 0" in printed
    assert {path.name for path in home.iterdir()} <= {".gitconfig", ".cache"}
