import pytest

from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.errors import CauterError
from cauterule_packs.project import open_project
from cauterule_packs.setup.mcp import register, unregister

FILES = {agent: file for agent in AGENTS if (file := hooks_of(agent).settings.servers.file)}


@pytest.mark.parametrize(
    ("agent", "content"),
    [
        *((agent, None) for agent in FILES),
        ("claude", b'{\r\n\t"mcpServers": {\r\n\t\t"mine": {"command": "x"}\r\n\t}\r\n}\r\n'),
        ("gemini", b'// mine\n{\n  "theme": "dark"\n}\n'),
        ("codex", b'# mine\r\n[mcp_servers.mine]\r\ncommand = "x"\r\n'),
        ("codex", b'model = "x"'),
    ],
)
def test_taking_the_server_out_gives_back_what_was_there(repo, agent, content):
    project = open_project(repo.path)
    if content:
        repo.write(FILES[agent], content)
    [path] = register(project, agent)
    once = path.read_bytes()
    assert b'"cauter"' in once
    assert register(project, agent) == [] and path.read_bytes() == once
    assert unregister(project, agent) == [path]
    assert (path.read_bytes() if path.exists() else None) == content
    assert unregister(project, agent) == []


@pytest.mark.parametrize(
    ("agent", "content", "message"),
    [
        ("codex", "model = ", "not valid TOML"),
        ("codex", 'mcp_servers = {mine = {command = "x"}}\n', "Add this by hand"),
        ("claude", '{"mcpServers": []}', "is not a mapping"),
    ],
)
def test_a_file_that_cannot_take_it_is_left_alone(repo, agent, content, message):
    path = repo.write(FILES[agent], content)
    with pytest.raises(CauterError, match=message):
        register(open_project(repo.path), agent)
    assert path.read_text() == content
