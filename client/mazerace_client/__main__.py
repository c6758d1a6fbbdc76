"""Where the `mazerace` command begins."""

import gc


def main() -> None:
    # At the usual 700, much of the time to start goes on searching new modules for garbage.
    gc.set_threshold(500_000)
    from mazerace_client import cli

    cli.main()


if __name__ == "__main__":
    main()
