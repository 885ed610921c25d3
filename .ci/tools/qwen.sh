# Qwen Code. It asks for Node 22, and its headless mode runs on Node 20 too.
folder="$CAUTER_TEST_TOOLS/qwen"
wanted=@qwen-code/qwen-code@0.24.4
[ "$(cat "$folder/installed" 2>/dev/null)" != "$wanted" ] || exit 0

mkdir -p "$folder"
npm install --prefix "$folder" --no-audit --no-fund --no-package-lock "$wanted"
echo "$wanted" >"$folder/installed"
