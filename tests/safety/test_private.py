import random
import string

import pytest

from cauterule_packs.safety.private import masked, private_values, texts_in
from cauterule_packs.safety.vocabulary import Vocabulary


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ROLE=arn:aws:iam::410288773951:role/shipper", "ROLE=arn:aws:iam::<number>:role/shipper"),
        ("no subnet in vpc-0a12b34c56d78e9f0.", "no subnet in <value>."),
        ("tenant 7c9e6679-7425-40de-944b-e07fc1f90ae7", "tenant <value>"),
        ("card 4111 1111 1111 1111, +44 20 7946 0958", "card <number>, <number>"),
        ("ask kim.lee+ops@example.com.", "ask <address>."),
        (
            "dial 10.4.0.17:5432, HOST=fd12:3456::1 on 3c:22:fb:01:9a:7e",
            "dial <address>:5432, HOST=<address> on <address>",
        ),
        ("curl https://ci.acme.io/job", "curl https://<host>/job"),
        ("psql -h orders-db-2 && ssh deploy@web3", "psql -h <host> && ssh deploy@<host>"),
        ("cannot reach vault.corp or cache.prod.svc", "cannot reach <host> or <host>"),
        ("see acme.github.io and acme-logs.s3.amazonaws.com", "see <host> and <host>"),
        ("TARGET=nas.home.arpa BROKER=mq.acme.ch", "TARGET=<host> BROKER=<host>"),
        ("git@git.acme.com:team/app.git", "<address>:team/app.git"),
        ("unlock --with tre4ster8aline", "unlock --with <value>"),
        ("unlock --with Xy7#kL9!mQ2z", "unlock --with <value>"),
    ],
)
def test_what_is_private_is_found_whole(text, expected):
    assert masked(text) == expected
    assert private_values(expected) == []


@pytest.mark.parametrize(
    "text",
    [
        "git push git@github.com:acme/app.git && curl https://api.github.com http://localhost:3000 127.0.0.1",
        "postgres://db/app https://shop.example.com 192.0.2.7",
        "npm i react@18.2.0 @types/node@latest socket.io; uses: actions/checkout@v4; logo@2x.png",
        "./deploy.sh .env.local vite.config.ts README.md System.IO.File Dockerfile.dev",
        "TypeError: useSyncExternalStoreWithSelector is not a function; ERR_PNPM_OUTDATED_LOCKFILE",
        "x86_64-unknown-linux-gnu manylinux2014 sha256sum libpthread postgresql tsconfig golangci-lint kubectl",
        "NODE_OPTIONS=--max-old-space-size=4096 timeout 2147483647 1000000000 pkg==1.2.3.4",
        "date +%Y-%m-%dT%H:%M:%S; 2026-03-01 10:15:00; drwxrwxr-x; error TS2307; std::vector",
        "ssh -T git@github.com; df -h .; {branch} has no upstream",
    ],
)
def test_ordinary_text_passes(text):
    assert private_values(text) == []


@pytest.mark.parametrize("alphabet", [string.ascii_letters + string.digits, string.ascii_uppercase + "234567", "0af19"])
def test_nearly_every_random_value_is_opaque(alphabet):
    chance = random.Random(0)
    values = ["".join(chance.choices(alphabet, k=chance.randrange(16, 40))) for _ in range(300)]
    assert sum(not private_values(f"tool {value} now") for value in values) <= 9


def test_a_document_is_searched_but_for_our_own_digests():
    document = {
        "id": "go-1a2b3c",
        "do": {"run": "ship --account 410288773951"},
        "examples": {"fires": [{"output": "ask kim@example.com", "exit": 1}]},
        "provenance": {"written_from": ["9f86d081"], "evidence": {"hash": "9f86d081884c7d65"}},
    }
    assert [(field, value.text) for field, text in texts_in(document) for value in private_values(text)] == [
        ("do.run", "410288773951"),
        ("examples.fires.output", "kim@example.com"),
    ]


@pytest.mark.parametrize("unit", ["a.", "a@", "1-", "://", "ssh ", "a-", "f:"])
def test_repetitive_text_finishes(unit):
    assert masked(unit * 20_000) and Vocabulary().command(unit * 20_000)


@pytest.mark.parametrize(
    ("line", "shared"),
    [
        ("mqtt pub {args} -P copperkettle", "mqtt value {args} -P value"),
        ("PHRASE='two words' backup list", "PHRASE=value backup list"),
        ("./open.sh swordfish", "./open.sh value"),
        ("echo swordfish | vault-open", "echo value | vault-open"),
        ("rar x -pswordfish", "rar x value"),
        ("feed --code=rustybanjo 4821", "feed --code=value value"),
        ("sh -c 'feed swordfish'", "sh -c value"),
        ("feed <<END\nswordfish\nEND", "feed <<value\nvalue\nvalue"),
        ("feed 'trout; swordfish", "feed value; value"),
        ("feed <<END\nbuild; swordfish", "feed <<value\nbuild; value"),
        ("git push origin kim/fix # swordfish", "git push origin value # value"),
        ("graph -u admin -p admin", "graph -u admin -p value"),
        ("./load-reports admin sword", "./load-reports admin value"),
        ("feed production test_db", "feed value value"),
        ("npm run db:reset", "npm run value"),
        ("feed $HOME/checks {name}.staging", "feed $HOME/checks value"),
        ("pytest ./checks/a.py -k blue-falcon", None),
        ("cd checks/ && uv run mypy --strict {args} 2>&1", None),
        ("npm run lint:fix -- --max-warnings 0", None),
        ('PGHOST=$HOST psql --password "$DB_PASSWORD"', None),
        ("git push --set-upstream origin {branch}", None),
    ],
)
def test_an_argument_leaves_only_if_our_data_or_the_last_commit_has_it(repo, line, shared):
    repo.write("checks/a.py", "USER, NAME, FISH = 'admin', 'blue-falcon', 'swordfishes'  # lint:fix")
    repo.commit()
    repo.write("checks/a.py", "swordfish")
    repo.git("add", ".")
    assert Vocabulary(repo.path).command(line) == (shared or line)


@pytest.mark.parametrize("form", ["shop/{}@db:1521/XE", "shop/{}@//db/XE", "shop:{}@db:5432", "shop:{}@unix(/run/db)"])
def test_what_stands_between_a_user_and_a_server_is_a_password(form):
    assert masked("no driver for " + form.format("plain-words")) == "no driver for " + form.format("<password>")


@pytest.mark.parametrize("text", ["actions/checkout@v4", "npm:string-width@4.2.0", "ssh://deploy@localhost:2222/app"])
def test_a_version_or_a_user_alone_is_no_password(text):
    assert masked(text) == text


@pytest.mark.parametrize(
    "stand_in", ["[REDACTED]", "<password>", "password", "${DB_PASSWORD}", "$PASS", "{word}", "****"]
)
def test_a_placeholder_before_a_server_is_no_password(stand_in):
    assert private_values(f"postgres://shop:{stand_in}@localhost:5432/shop") == []
