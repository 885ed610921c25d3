#!/usr/bin/env bash
# record.sh COMMIT: with that release's `cauter` on PATH, set up and use a project, and keep all of it as COMMIT.tar.gz.
set -euo pipefail
archive=$(cd "$(dirname "$0")" && pwd)/$1.tar.gz
top=/tmp/released
mkdir "$top" "$top/home"
trap 'rm -rf "$top"' EXIT
export HOME=$top/home GIT_{AUTHOR,COMMITTER}_NAME=Test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.com
cd "$top"
git init -q --template= --bare -b main origin.git

git init -q --template= -b main web
mkdir web/rules
printf 'name: web\nversion: 1.0.0\ndescription: Our web rules\n' >web/pack.yaml
cat >web/rules/no-bower.yaml <<'END'
id: no-bower
when: {trigger: bower installs a package, command: bower install}
do: {directive: We use npm., guard: deny, policy: true}
examples:
  fires: [{command: bower install jquery}]
  silent: [{command: npm install jquery}]
END
(cd web && git add . && git commit -qm Start && git tag v1.0.0)

git init -q --template= -b main project
cd project
git remote add origin ../origin.git
printf '#!/bin/sh\ntest -d out || { echo "error: the report folder is not there" >&2; exit 1; }\n' >report
chmod +x report
cauter init
printf 'learn: "off"\ndeny: [web]\n' >>.cauterule/config.yaml
cauter pack install docker "file://$top/web@^1"
cauter pack override web/no-bower do.directive 'Use `npm install`.'
cat >.cauterule/rules/no-clean.yaml <<'END'
id: no-clean
when: {trigger: make clean is run, command: make clean}
do: {directive: A full build takes an hour., guard: deny, policy: true}
END
cauter hooks install --agent claude --agent codex
git add . && git commit -qm "Set up" && git push -q origin main

call() {
    local result='"hook_event_name": "PostToolUse", "tool_response": {"stdout": ""}' output
    output=$(sh -c "$2" 2>&1) || result='"hook_event_name": "PostToolUseFailure", "error": "Exit code 1\n'$output'"'
    echo '{"session_id": "'"$1"'", "cwd": "'"$PWD"'", "tool_name": "Bash", "tool_use_id": "'$RANDOM'",
        "tool_input": {"command": "'"$2"'"}, '"$result"'}' | cauter hook claude
    sleep 4 # the step and its snapshot are kept in the background
}
agent_run() {
    rm -rf out
    call "$1" ./report && call "$1" "mkdir out" && call "$1" ./report
    rmdir out
}
echo "Unsaved work" >notes.txt
agent_run first
cauter report >/dev/null
if cauter sync --help >/dev/null 2>&1; then
    git clone -q --template= ../origin.git ../teammate
    (cd ../teammate && cauter init && agent_run second && cauter sync)
    cauter sync
fi
kept=(project origin.git web)
if cauter undo --help >/dev/null 2>&1; then
    echo "A draft" >draft.txt
    cauter run -- python3 -c 'import os; os.remove("draft.txt")'
    sleep 4
    kept+=(home/.local/state)
fi

# Caches and the path of the recording program are of no use elsewhere.
rm -f .git/cauterule/{index,checked,settled}
[ ! -f .git/cauterule/program ] || echo /usr/local/bin/cauter >.git/cauterule/program
tar -czf "$archive" --owner=0 --group=0 -C "$top" "${kept[@]}"
