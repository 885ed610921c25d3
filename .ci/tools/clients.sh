# The real agent clients, which the end-to-end tests run against a scripted model.
clients=(
    @anthropic-ai/claude-code@2.1.358
    @openai/codex@0.177.3
    @google/gemini-cli@0.72.0
    @github/copilot@1.0.102
)
folder="$CAUTER_TEST_TOOLS/clients"
if [[ "$(cat "$folder/installed" 2>/dev/null)" != "${clients[*]}" ]]; then
    mkdir -p "$folder"
    npm install --prefix "$folder" --no-audit --no-fund --no-package-lock "${clients[@]}"
    echo "${clients[*]}" >"$folder/installed"
fi
