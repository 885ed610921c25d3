"""What the matcher knows about programs. docs/reference/matching.md lists the same tables."""

from __future__ import annotations

import re
from typing import NamedTuple


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Wrapper(NamedTuple):
    valued: frozenset[str] = frozenset()
    operands: int = 0  # plain words before the wrapped program, such as the duration of `timeout`
    inert: frozenset[str] = frozenset()  # options with which it runs nothing


WRAPPERS = {
    "sudo": Wrapper(names("-u -g -C -D -h -p -R -T -U --user --group --chdir --host --prompt"), inert=names("-l")),
    "doas": Wrapper(names("-u -C")),
    "env": Wrapper(names("-u -C --unset --chdir")),
    "timeout": Wrapper(names("-s -k --signal --kill-after"), operands=1),
    "time": Wrapper(names("-f -o --format --output")),
    "nice": Wrapper(names("-n --adjustment")),
    "ionice": Wrapper(names("-c -n --class --classdata")),
    "nohup": Wrapper(),
    "setsid": Wrapper(),
    "stdbuf": Wrapper(names("-i -o -e")),
    "command": Wrapper(inert=names("-v -V")),
    "builtin": Wrapper(),
    "exec": Wrapper(names("-a")),
    "xargs": Wrapper(names("-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs")),
}


KEYWORDS = names("if then elif else fi for select while until do done case esac function")

# `bash -lc SCRIPT`: the script is parsed in its turn.
SHELLS = names("bash sh zsh dash ksh ash")

# Options whose next word is their value, and so is neither a plain word nor an option. Git's own count only
# before its subcommand.
VALUED_OPTIONS = {
    "git": names("-C -c --git-dir --work-tree --namespace --config-env"),
    "git commit": names("-m --message -F --file -C -c --author --date"),
    "git merge": names("-m --message -s --strategy -X --strategy-option"),
    "git tag": names("-m --message"),
    "git stash": names("-m --message"),
    "git push": names("-o --push-option"),
    "python": names("-c -W -X"),
    "pip": names("--python --log --proxy --retries --timeout --cache-dir --cert"),
    "uv": names("--directory --project --config-file --cache-dir --color --python -p --with --group --extra"),
    "poetry": names("-C --directory -P --project"),
    "npm": names("--prefix -C -w --workspace --registry --loglevel --cache --userconfig"),
    "pnpm": names("-C --dir -F --filter"),
    "yarn": names("--cwd"),
    "bun": names("--cwd -F --filter"),
    "node": names("-r --require --import -e --eval"),
    "make": names("-C -f -I --directory --file"),
    "cargo": names("-C -Z --config --color --manifest-path"),
    "go": names("-C"),
    "docker": names("-H --host --context --config --log-level --file --project-name --profile --env-file"),
    "kubectl": names("-n --namespace --context --kubeconfig --cluster --user -s --server"),
    "helm": names("-n --namespace --kube-context --kubeconfig"),
    "aws": names("--profile --region --endpoint-url --output"),
    "gcloud": names("--project --account --configuration"),
    "gh": names("-R --repo --title --body"),
    "apt": names("-o -c -t"),
    "apt-get": names("-o -c -t"),
    "cut": names("-b -c -f"),
    "sort": names("-k -o"),
}

# Short options whose value may follow at once: `git checkout -bfix` has no `-f`.
JOINED_VALUE_OPTIONS = {
    "git checkout": names("-b -B"),
    "git switch": names("-c -C"),
    "git clean": names("-e"),
}

# Options that name the folder to work in.
FOLDER_OPTIONS = {
    "git": names("-C"),
    "go": names("-C"),
    "make": names("-C --directory"),
    "npm": names("-C --prefix"),
    "pnpm": names("-C --dir"),
    "yarn": names("--cwd"),
    "bun": names("--cwd"),
    "uv": names("--directory --project"),
    "poetry": names("-C --directory"),
}

# For these, `-n` is `--dry-run`.
DRY_RUN_BY_N = frozenset(("git push", "git clean", "git add", "git rm", "git mv", "git prune", "make", "rsync"))

# Programs whose `-abc` is one option. For all others it is also `-a -b -c`.
SINGLE_DASH_PROGRAMS = names("go find java javac terraform tofu gcc g++ cc clang openssl ffmpeg xcodebuild")

# Their output is the text they were asked to show, so an error in it is not their own.
SHOWING_PROGRAMS = names(
    "cat head tail less more bat nl tac tee grep egrep fgrep rg ag ack sed awk cut tr sort uniq wc jq yq diff echo "
    "printf ls tree find fd strings xxd od column journalctl dmesg man history"
)
SHOWING_SUBCOMMANDS = {
    "git": names("log show diff grep blame reflog cat-file status"),
    "docker": names("logs"),
    "kubectl": names("logs describe"),
    "gh": names("view diff"),
}

# They prepare or decide, and print nothing of note.
SILENT_PROGRAMS = names("cd pushd popd true false : set export unset sleep wait exit test [ pwd read shift")

# They can neither fail nor change anything.
IDLE_PROGRAMS = names("true : echo printf sleep pwd date whoami exit set")

# They look something up: these programs, these subcommands of any program, and any command with these options.
LOOKUP_PROGRAMS = names("which whereis type command file stat env printenv whoami id ps test [")
LOOKUP_SUBCOMMANDS = names("list ls show info view version help rev-parse ls-files tasks status")
LOOKUP_OPTIONS = names("--version --help -h --list --get --get-regexp --dry-run")

# Exit 1 is their way to say "no": these programs, and git with one of these words.
ANSWERING_PROGRAMS = names("grep egrep fgrep rg ag ack diff cmp test [ which pgrep lsof")
ANSWERING_GIT = names("grep check-ignore --exit-code --no-index --is-ancestor --get")

# They change the shell that they run in, and nothing else.
SCENE_PROGRAMS = names(
    "cd pushd popd export unset declare typeset readonly set shopt setopt source . eval alias umask ulimit deactivate"
)
SCENE_SUBCOMMANDS = frozenset(("nvm use", "fnm use", "conda activate", "micromamba activate", "pyenv shell"))
# What they print does not change with the work that a line does.
STEADY_PROGRAMS = names("pwd dirname basename realpath id whoami nproc uname which echo printf")
# A command with one of these among its first words can run again without harm.
REPEATABLE_WORDS = names("build compile install ci fetch fmt format typecheck")

# What they do to the files that they name.
READING_PROGRAMS = names(
    "cat head tail less more bat nl tac grep egrep fgrep rg ag ack sed awk cut sort uniq jq yq diff strings xxd od "
    "hexdump base64 column paste source ."
)
COPYING_PROGRAMS = names("cp scp rsync install ln")
CHANGING_PROGRAMS = names("tee rm unlink mv touch truncate patch ed vi vim nano") | {"git rm", "git mv"}
# With one of these arguments, or always.
WRITING_FORMATTERS = {
    **dict.fromkeys(names("black isort rustfmt"), names("")),
    **dict.fromkeys(names("prettier biome eslint gofmt goimports shfmt"), names("-w --write --fix")),
    "ruff": names("format --fix"),
    "clang-format": names("-i"),
}
SCRIPT_FIRST_PROGRAMS = names("grep egrep fgrep rg ag ack sed awk perl jq yq")


def program_name(word: str) -> str:
    """The base name, with `python3.12` as `python` and `pip3` as `pip`."""
    name = word.rpartition("/")[2]
    if name.startswith(("python", "pip")):
        return re.sub(r"^(python|pip)\d[\d.]*$", r"\1", name)
    return name
