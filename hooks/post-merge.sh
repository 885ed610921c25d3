# >>> cauter: refreshes the exports when a merge brings rules. `cauter hooks uninstall` removes these lines.
if [ -d .cauterule ] && ! git diff --quiet --no-ext-diff ORIG_HEAD HEAD -- .cauterule 2>/dev/null; then
    cauter_program=$(command -v cauter || cat "$(git rev-parse --git-common-dir)/cauterule/program" 2>/dev/null) || true
    if [ -x "$cauter_program" ]; then
        "$cauter_program" hooks run post-merge || true
    fi
fi
# <<< cauter
