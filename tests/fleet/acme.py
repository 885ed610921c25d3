"""An organisation: a repository of signed packs with a baseline, and the repositories that use it."""

import json
import subprocess

from tests.support import Repo, program

NO_ENV = """id: no-env
format: 3
when: {trigger: a file of secrets is read, tool: read, file: ['.env*', '*.pem']}
do: {directive: Ask a person for the value., guard: deny}
examples: {fires: [{read: .env}]}
"""
NO_DEPLOY = """id: no-deploy
format: 3
when: {trigger: a deploy from a workstation, command: make deploy}
do: {directive: Let CI deploy., guard: deny}
examples: {fires: [{command: make deploy}]}
"""
BASELINE = "format: 3\npacks:\n  - {source: '%s', version: '>=1.0', signers: allowed_signers}\nagents: [claude]\n"
CONFIG = ".cauterule/config.yaml"


def key_in(folder, name):
    """The private key's path, and its line for a file of allowed signers."""
    subprocess.run([program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True)
    return folder / name, f"{name}@example.com {(folder / f'{name}.pub').read_text()}"


class Acme:
    def __init__(self, folder, url=None):
        self.folder = folder
        self.rules = Repo.create(folder / "rules")
        self.url = url or f"file://{Repo.create(folder / 'rules.git', '--bare', commit=False).path}"
        self.source, self.baseline = f"{self.url}//packs/acme", f"{self.url}//baseline.yaml"
        (self.key, line), (self.other_key, _) = key_in(folder, "release"), key_in(folder, "stranger")
        self.signers = self.rules.write("allowed_signers", line)
        self.rules.write("baseline.yaml", BASELINE % self.source)
        self.rules.git("remote", "add", "origin", self.url)
        self.rules.git("config", "gpg.format", "ssh")
        self.release("1.0.0", {"no-env": NO_ENV})

    def release(self, version, rules=(), key=None):
        for name, text in dict(rules).items():
            self.rules.write(f"packs/acme/rules/{name}.yaml", text)
        self.rules.write("packs/acme/pack.yaml", f"name: acme\nversion: {version}\n")
        self.rules.git("config", "user.signingKey", key or self.key)
        self.push(self.rules)
        if key:  # `publish` would refuse it
            self.rules.git("tag", "-sm", "Release", f"packs/acme/v{version}")
            self.rules.git("push", "-q", "--tags", "origin")
        else:
            self.rules.cauter("pack", "publish", "packs/acme", "--sign", "--push")

    def project(self, name, url=None, install=True):
        repo = Repo.create(self.folder / name)
        repo.url = url or f"file://{Repo.create(self.folder / f'{name}.git', '--bare', commit=False).path}"
        repo.git("remote", "add", "origin", repo.url)
        if install:
            repo.cauter("pack", "install", f"{self.source}@^1", "--signers", self.signers)
            repo.cauter("hooks", "install", "--agent", "claude")
        self.push(repo)
        return repo

    def listing(self, *urls):
        (self.folder / "list").write_text("# ours\n" + "".join(f"{getattr(each, 'url', each)}\n" for each in urls))
        return self.folder / "list"

    def push(self, repo):
        repo.git("add", "-A")
        repo.git("commit", "-qn", "--allow-empty", "-m", "Change")
        repo.git("push", "-q", "origin", "HEAD:main")


def _supersede(repo):
    repo.add_rule("{id: fine, supersedes: acme/no-env, when: {trigger: a secret is read}, do: {directive: Go on.}}")


def _delete_hooks(repo):
    repo.write(".claude/settings.json", json.dumps({"hooks": {}}))


WEAKENINGS = {
    "disable": lambda repo: repo.cauter("pack", "disable", "acme/no-env"),
    "override": lambda repo: repo.cauter("pack", "override", "acme/no-env", "do.guard", "warn"),
    "exception": lambda repo: repo.write(CONFIG, "format: 3\nexceptions: [{rule: acme/*, file: '*', reason: None.}]\n"),
    "supersede": _supersede,
    "narrow": lambda repo: repo.cauter("pack", "override", "acme/no-env", "when.file", "*.pem"),
    "remove": lambda repo: repo.cauter("pack", "remove", "acme"),
    "unhook": _delete_hooks,
}
