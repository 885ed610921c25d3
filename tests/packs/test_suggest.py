import pytest

from cauterule_packs.packs.suggest import fitting_packs
from cauterule_packs.project import open_project
from cauterule_packs.rules.files import read_rule
from cauterule_packs.rules.official import bundled_rules
from cauterule_packs.rules.rule_tests import read_beside, with_tests_of


@pytest.mark.parametrize(
    ("files", "packs"),
    [
        ([], []),
        (["pyproject.toml"], ["python"]),
        (["api/shop.py", "api/tests/test_shop.py"], ["python", "testing"]),
        (["web/package.json", "web/cart.spec.tsx"], ["node", "testing"]),
        (["go.mod", "vendor/lib/setup.py"], ["go"]),
        (["go.mod", "internal/testdata/package.json", "tests/cases/rust/Cargo.toml"], ["go"]),
        (["go.mod", "src/__fixtures__/test_a.py", "test/fixtures/Dockerfile"], ["go"]),
        (["crates/core/Cargo.toml"], ["rust"]),
        ([".github/workflows/ci.yml"], ["github"]),
        (["ops/api.Dockerfile"], ["docker"]),
        (["compose.yml", "infra/main.tf"], ["deploy", "docker"]),
        (["charts/shop/Chart.yaml"], ["deploy"]),
        (["native/CMakeLists.txt"], ["cmake"]),
        (["go.mod", "third_party/zlib/CMakeLists.txt", "testdata/dump.sql"], ["go"]),
        (["pom.xml", "src/main/resources/db/migration/V1__orders.sql"], ["databases", "jvm"]),
        (["app/build.gradle.kts"], ["jvm"]),
        (["Gemfile", "config/database.yml"], ["databases", "ruby"]),
        (["src/Shop/Shop.csproj"], ["dotnet"]),
        (["alembic.ini"], ["databases"]),
    ],
)
def test_packs_fit_the_files(repo, files, packs):
    for name in files:
        repo.write(name, "")
    assert fitting_packs(open_project(repo.path)) == ["git", "shell", *packs]


def test_a_remote_on_github_suggests_its_pack(repo):
    repo.git("remote", "add", "origin", "git@github.com:team/app.git")
    assert fitting_packs(open_project(repo.path))[-1] == "github"


def test_ignored_files_suggest_nothing(repo):
    repo.write(".gitignore", ".venv\n")
    repo.write(".venv/lib/notebook/package.json", "{}")
    assert fitting_packs(open_project(repo.path)) == ["git", "shell"]


def test_bundled_rules_are_what_a_checked_read_gives():
    rules = bundled_rules()
    assert "git/push-no-upstream" in {rule.id for rule in rules}
    assert rules == tuple(with_tests_of(read_rule(rule.path, rule.pack), read_beside(rule.path)) for rule in rules)
