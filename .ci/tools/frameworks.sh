# The agent frameworks that the adapters are tested against. They are large, so they get an environment of their own.
folder="$CAUTER_TEST_TOOLS/frameworks"
wanted="langgraph==1.3.6 pydantic-ai-slim==2.82.0 crewai==1.15.44"
stamp="$wanted $(cksum <pyproject.toml)"
[ "$(cat "$folder/installed" 2>/dev/null)" != "$stamp" ] || exit 0

python3 -m venv "$folder"
"$folder/bin/pip" install --quiet uv==0.13.15
# Our own dependencies too: the test imports this checkout there.
UV_SYSTEM_CERTS=1 "$folder/bin/uv" pip install --quiet --no-cache --python "$folder/bin/python" \
    --requirements pyproject.toml $wanted
echo "$stamp" >"$folder/installed"
