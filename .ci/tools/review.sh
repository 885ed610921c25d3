# actionlint (with shellcheck) for the CI templates, and the real pre-commit framework.
prefix="$CAUTER_TEST_TOOLS/review"
if [ ! -x "$prefix/lint/bin/actionlint" ]; then
    micromamba create -y -q -p "$prefix/lint" -c conda-forge actionlint=1.7.12 shellcheck
fi
if [ ! -x "$prefix/framework/bin/pre-commit" ]; then
    python3 -m venv "$prefix/framework"
    "$prefix/framework/bin/pip" install --quiet pre-commit==4.7.0
fi
# Prettier, to format a repository that has packs.
if [ ! -x "$prefix/prettier/node_modules/.bin/prettier" ]; then
    npm install --silent --ignore-scripts --prefix "$prefix/prettier" prettier@3.6.2
fi
# Spelling checkers, for the same.
if [ ! -x "$prefix/spelling/bin/typos" ]; then
    python3 -m venv "$prefix/spelling"
    "$prefix/spelling/bin/pip" install --quiet codespell==2.4.1 typos==1.38.1
fi
# The framework builds this project with pip, and tests reach no index.
if [ "$(cat "$prefix/wheels/made" 2>/dev/null)" != "$(cksum <pyproject.toml)" ]; then
    python3 -c 'import tomllib; p = tomllib.load(open("pyproject.toml", "rb"))
print(*p["project"]["dependencies"], *p["build-system"]["requires"], sep="\n")' >"$prefix/requirements.txt"
    "$prefix/framework/bin/pip" download --quiet --dest "$prefix/wheels" --requirement "$prefix/requirements.txt"
    cksum <pyproject.toml >"$prefix/wheels/made"
fi
