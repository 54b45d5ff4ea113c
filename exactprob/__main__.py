"""Runs the command line, as `exactprob` or `python -m exactprob`."""

from exactprob.cli import main

if __name__ == "__main__":
    main()
