# >>> cauter: holds an agent's commit to the rules, even with --no-verify. `cauter hooks uninstall` removes these lines.
if [ -n "${AGENT_VARIABLES-}" ]; then
    cauter_note="$(git rev-parse --git-common-dir)/cauterule/program"
    if [ -d .cauterule ] || [ -f "$cauter_note" ]; then
        cauter_program=$(command -v cauter || cat "$cauter_note" 2>/dev/null) || true
        cauter_status=0
        [ ! -x "$cauter_program" ] || "$cauter_program" hook git prepare-commit-msg "$@" </dev/null || cauter_status=$?
        if [ "$cauter_status" = 1 ] && "$cauter_program" --version >/dev/null 2>&1; then exit 1; fi
    fi
fi
# <<< cauter
