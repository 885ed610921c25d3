"""The `cauter` command."""

import gc
import sys


def main() -> None:
    # An agent calls its hook on every command, and click alone would cost more than the whole answer.
    if sys.argv[1:2] == ["hook"] and len(sys.argv) > 2 and not {"-h", "--help"} & set(sys.argv):
        gc.disable()  # the process is gone in a few milliseconds
        from cauterule_packs.hook.main import serve

        words = [word for word in sys.argv[2:] if word != "--user"] or [""]
        serve(*words[:2], for_user="--user" in sys.argv)
    if sys.argv[1:] == ["hooks", "run", "pre-commit", "--unchanged"]:  # as hooks/pre-commit.sh calls it
        from cauterule_packs.hook.commit import before_ordinary_commit

        before_ordinary_commit()
        return
    from cauterule_packs.cli.main import run

    run()


if __name__ == "__main__":
    main()
