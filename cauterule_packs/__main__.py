"""The `cauter` command."""

from cauterule_packs.cli.main import run


def main() -> None:
    run()


if __name__ == "__main__":
    main()
