import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cauterule_packs.safety.redaction import redact, redacted_excerpt

# `@@` is the secret.
SETTINGS = [
    "ghp_@@", "github_pat_@@", "glpat-@@", "sk-ant-api03-@@", "sk-@@", "sk_live_@@", "xoxb-1234-@@", "AIza@@", "npm_@@",
    "hf_@@", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.@@", "ya29.@@", "export GITHUB_TOKEN=@@", "DB_PASSWORD='@@'",
    "AWS_SECRET_ACCESS_KEY=@@", "aws_secret_access_key = @@", "aws configure set aws_secret_access_key @@",
    "SECRET_KEY_BASE=@@", "STRIPE_KEY=@@", '{"apiKey": "@@"}', '{\\"client_secret\\":\\"@@\\"}', "password: @@",
    "tool --token @@", "tool --password=@@", "https://ada:@@@example.com/a.git", "redis://:@@@db",
    "https://example.com/?access_token=@@&a=1", "-H 'Authorization: Basic @@'", "Bearer @@", "x-api-key: @@",
    "curl -u ada:@@ example.com", "mysql -u root -p@@", "sshpass -p @@ ssh a", "//example.com/:_authToken=@@",
    "Cookie: session=@@", "https://hooks.slack.com/services/T0/B0/@@", "machine a login b password @@",
    "-----BEGIN RSA PRIVATE KEY-----\n@@\n@@\n-----END RSA PRIVATE KEY-----", "-----BEGIN PRIVATE KEY-----\\n@@",
    "echo @@ | docker login --password-stdin", "redis-cli -a @@", "<password>@@</password>", "https://@@@example.com",
    "TOKEN=\x1b[1m@@\x1b[0m",
]  # fmt: skip
secrets = st.text(string.ascii_letters + string.digits, min_size=34, max_size=50).map(lambda text: f"q7{text}")
surroundings = st.text(string.printable[:95] + "é✓", max_size=30)


@given(st.sampled_from(SETTINGS), secrets, surroundings, surroundings)
def test_no_secret_survives_and_a_second_pass_changes_nothing(setting, secret, before, after):
    redacted = redact(f"{before}\n{setting.replace('@@', secret)}\n{after}")
    assert secret[:12] not in redacted and secret[-12:] not in redacted
    assert redact(redacted) == redacted


# Places where even a value that reads as a word is a secret.
PLACES = [
    "jdbc:oracle:thin:shop/@@@db:1521/XE", "expdp shop/@@@orders full=y",
    "app:@@@tcp(db)/shop", "- name: ADMIN_TOKEN\n  value: @@", '<add key="DbPassword" value="@@" />', "SMTP_PW=@@",
    "ROOTPASS=@@", "| api_key | @@ |", "kind: Secret\ndata:\n  a: b\n  url: @@\n", "podman login -u me -p @@ a.test",
    "mongodump -p @@", "report -u me -d shop -p @@", "ldapsearch -x -w @@", "unzip -P @@ a.zip", "vault login @@",
    "htpasswd -bc users me @@", "gh secret set A -b @@", "aws ssm put-parameter --name a --value @@",
    "ALTER ROLE a PASSWORD '@@'", "GRANT ALL TO a IDENTIFIED BY '@@'", "openssl rsa -passout pass:@@",
    "curl --cookie 'sid=@@' a", "echo @@ | sudo -S true", "echo @@ | gh auth login --with-token", "<ApiKey>@@</ApiKey>",
    "aws secretsmanager create-secret --secret-string @@", "7z x -p@@ a.7z", "openssl enc -k @@",
    "keytool -list -storepass @@", "smbclient //a/b -U me%@@", "sqlplus -s app/@@@db", "snmpget -v2c -c @@ a",
    "http -a me:@@ GET a", "ssh-keygen -y -P @@ -f a", "MAIL_LOGIN=me:@@", "npm publish --otp @@",
    "podman login --password-stdin <<< @@", "echo 'two @@' | gpg --passphrase-fd 0 -d a",
]  # fmt: skip


@pytest.mark.parametrize("place", PLACES)
def test_each_place(place):
    assert "swordfishes" not in redact(place.replace("@@", "swordfishes"))


def test_a_migrations_id_is_no_password():
    error = "Can't locate revision identified by '3f2a9c'"
    assert redact(error) == error


def test_history_keeps_no_random_value_even_without_a_name():
    text = "using q7Xk2LmP9vRt4WzB8nYc for TestHTTPServerV2ReturnsNotFound at 3f786850e387550fdab836ed7e6dc881"
    assert redacted_excerpt(text, 1000) == text.replace("q7Xk2LmP9vRt4WzB8nYc", "[REDACTED]")
    assert redact(text) == text


@pytest.mark.parametrize(
    "text", ["signer -keypass @@", "Your API key is @@.", "cargo login @@", "get(url, auth=('me', '@@'))"]
)
@pytest.mark.parametrize("value", ["q7Xk2LmP9vRt", "3f786850e387550fdab8"])
def test_nor_a_short_one_soon_after_a_hint(text, value):
    assert redacted_excerpt(text.replace("@@", value), 1000) == text.replace("@@", "[REDACTED]")
    ordinary = text.replace("@@", "manylinux2014")
    assert redacted_excerpt(ordinary, 1000) == ordinary


@pytest.mark.parametrize("setting", SETTINGS)
def test_each_kind(setting):
    assert "Zx9" not in redact(setting.replace("@@", "Zx9aB" * 8))


@given(st.sampled_from(SETTINGS), st.integers(400, 520))
def test_a_cut_never_shows_part_of_a_secret(setting, offset):
    secret = setting.replace("@@", "Zx9aB" * 8)
    assert "Zx9" not in redacted_excerpt(f"{'.' * offset} {secret}\n{'. ' * 9000}{secret}\n{'.' * offset}", 1000)


@pytest.mark.parametrize(
    ("text", "redacted"),
    [
        ("PGPASSWORD=hunter psql", "PGPASSWORD=[REDACTED] psql"),
        ('password = "two words"', 'password = "[REDACTED]"'),
        ("postgres://app:p@ss@db/app", "postgres://app:[REDACTED]@db/app"),
        ("tool --password swordfish db", "tool --password [REDACTED] db"),
        ("api_key: abcdefghij", "api_key: [REDACTED]"),
        ("AKIA" + "ABCDEFGH" * 2, "[REDACTED]"),
        ("cd /home/ada/app && ls /Users/ada.b", "cd ~/app && ls ~"),
        ("file:///home/ada/a PATH=/root/bin:/home/b/bin", "file://~/a PATH=~/bin:~/bin"),
        (r"C:\Users\Ada Byron\app", r"~\app"),
        ("/home/ada/.claude/projects/-home-ada-app/a", "~/.claude/projects/-~-app/a"),
    ],
)
def test_exactly(text, redacted):
    assert redact(text) == redacted


def test_an_unusual_home(monkeypatch):
    monkeypatch.setenv("HOME", "/srv/people/ada")
    assert redact("/srv/people/ada/app /srv/people/adam") == "~/app /srv/people/adam"


@pytest.mark.parametrize(
    "text",
    [
        "GH_TOKEN=$(gh auth token) TOKEN=${TOKEN} API_KEY=$KEY PASSWORD={password} SECRET=<yours>",
        "SyntaxError: Unexpected token: identifier",
        "syntax error near unexpected token `('",
        "token = lexer.next_token()",
        "max_tokens=4096 TOKEN_FILE=/run/token PWD=/srv/app",
        "--- PASS: TestParse2 (0.01s)",
        "def login(password: str, token: Token | None = None):",
        "error: GITHUB_TOKEN is not set",
        "fatal: could not read Password for 'https://example.com': terminal prompts disabled",
        "error: --api-key requires a value; see --token TOKEN",
        "http://localhost:3000/users/a@example.com",
        "docker login --password-stdin example.com",
        "git@example.com:a/b.git ssh://git@example.com:22/a http://localhost:3000/@me",
        "commit 3f786850e387550fdab836ed7e6dc881de23001b task-runner-configuration-file",
        "src/home/index.ts https://example.com/home/about </root> /rootfs",
        "mkdir -p a && mysql -p -h db",
        "docker run -u 1000 -p 127.0.0.1:8080:80 mongo && docker run --name mongo -p 27017:27017 mongo",
        "journalctl -u web -p err; unzip -p a.zip b.txt; GIT_ASKPASS=echo BYPASS=maybe",
        "cacheKey: dependencies-for-linux, sort_key=created_at_descending",
    ],
)
def test_what_is_no_secret_stays(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    "unit",
    [
        "token=",
        "token_",
        "://a:",
        "curl ",
        "eyJaaaaaaaaa-",
        'secret="',
        "mysql -p ",
        "sk-",
        " -p -u a ",
        "login ",
        "key a1",
        "name: secret value ",
    ],
)
def test_repetitive_text_finishes(unit):
    assert redacted_excerpt(unit * 100_000, 32_000)
