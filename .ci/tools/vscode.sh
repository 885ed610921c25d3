# VS Code as code-server builds it, with the Node that it asks for and a driver for its page.
# No install script is run: they compile modules for logs and databases, which the editor's own agent does without.
folder="$CAUTER_TEST_TOOLS/vscode"
wanted=(code-server@4.139.1 playwright-core@1.66.1)
[ "$(cat "$folder/installed" 2>/dev/null)" != "${wanted[*]}" ] || exit 0

[ -x "$folder/bin/node" ] || micromamba create -y -q -p "$folder" -c conda-forge nodejs=24
export PATH="$folder/bin:$PATH"
options=(--ignore-scripts --omit=dev --no-audit --no-fund)
npm install --global --prefix "$folder" "${options[@]}" "${wanted[@]}"
(cd "$folder/lib/node_modules/code-server/lib/vscode" && npm install "${options[@]}")
echo "${wanted[*]}" >"$folder/installed"
