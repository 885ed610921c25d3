"""The `cauter` command."""

import gc
import sys


def main() -> None:
    gc.set_threshold(300_000)  # we make many objects and few cycles, and one look takes a tenth of a short command
    if sys.argv[1:4] == ["hook", "git", "prepare-commit-msg"]:
        from cauterule_packs.hook.commit_gate import refuses

        sys.exit(refuses(sys.argv[4:]))
    # An agent calls its hook on every command, and click alone would cost more than the whole answer.
    if sys.argv[1:2] == ["hook"] and len(sys.argv) > 2 and not {"-h", "--help"} & set(sys.argv):
        from cauterule_packs.hook import client

        client.main(sys.argv[2:])
    if sys.argv[1:] == ["hooks", "run", "pre-commit", "--unchanged"]:  # as hooks/pre-commit.sh calls it
        from cauterule_packs.hook.commit import before_ordinary_commit

        before_ordinary_commit()
        return
    if sys.argv[1:] == ["pack", "install"]:  # scripts run it after every pull, and it seldom has work
        from cauterule_packs.packs import settled

        if settled.is_settled():
            print(settled.NOTHING_TO_INSTALL)
            return
    from cauterule_packs.cli.main import run

    run()


if __name__ == "__main__":
    main()
