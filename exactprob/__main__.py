"""Where a process starts."""

import atexit
import gc


def main() -> None:
    # Start-up makes many objects and no garbage; searching them, now and at exit, is a tenth of a short run.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from exactprob import cli

    cli.main()


if __name__ == "__main__":
    main()
