# >>> cauter: checks the rules that a commit changes. `cauter hooks uninstall` removes these lines.
cauter_state=.git/cauterule
[ -d .git ] && [ -z "${GIT_DIR-}" ] || cauter_state="$(git rev-parse --git-common-dir)/cauterule"
cauter_note="$cauter_state/program"
cauter_need_not_wait() { # git itself has called, and there is nothing to tell
    case $0 in */hooks/pre-commit) ;; *) return 1 ;; esac
    for cauter_file in "$cauter_state"/notices/*; do [ ! -e "$cauter_file" ] || return 1; done
    [ -z "${CAUTER_OWN_COMMIT-}" ] && [ -w "$cauter_state/learning" ] || return 1
    [ ! -d "$cauter_state/candidates" ] || [ "$cauter_state/mentioned" -nt "$cauter_state/candidates" ]
}
if [ -d .cauterule ] || [ -f "$cauter_note" ]; then
    cauter_program=$(command -v cauter || cat "$cauter_note" 2>/dev/null) || true
    cauter_status=0
    if [ ! -x "$cauter_program" ]; then
        echo "cauter was not found, so the rules were not checked." >&2
    elif ! git diff --cached --quiet --no-ext-diff -- .cauterule; then
        "$cauter_program" hooks run pre-commit || cauter_status=$?
    elif cauter_need_not_wait; then
        echo "{\"root\": \".\", \"git\": [$PPID]}" >"$cauter_state/learning/0-$$.json" || true
        "$cauter_program" hooks run pre-commit --unchanged </dev/null >/dev/null 2>&1 &
    else
        "$cauter_program" hooks run pre-commit --unchanged || true
    fi
    if [ "$cauter_status" != 0 ]; then
        "$cauter_program" --version >/dev/null 2>&1 && exit "$cauter_status"
        echo "$cauter_program cannot start, so the rules were not checked. Install cauter again." >&2
    fi
fi
# <<< cauter
