# Pi, and an older Codex, whose transcripts have no event for each command of a script.
for each in pi=@mariozechner/pi-coding-agent@0.73.1 old-codex=@openai/codex@0.144.0; do
    folder="$CAUTER_TEST_TOOLS/${each%%=*}" wanted=${each#*=}
    [ "$(cat "$folder/installed" 2>/dev/null)" != "$wanted" ] || continue
    mkdir -p "$folder"
    npm install --prefix "$folder" --no-audit --no-fund --no-package-lock "$wanted"
    echo "$wanted" >"$folder/installed"
done
