"""`python build.py ARGS` is `papershelf ARGS`."""

from papershelf.cli import main

if __name__ == "__main__":
    main()
