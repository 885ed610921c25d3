# A real Gitea and the real gh, for the pull request tests.
prefix="$CAUTER_TEST_TOOLS/forges"
if [ ! -x "$prefix/bin/gitea" ] || [ ! -x "$prefix/bin/gh" ]; then
    micromamba create -y -q -p "$prefix" -c conda-forge gitea=1.25.5 gh=2.102.0
fi
