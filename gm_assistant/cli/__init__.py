"""The `gma` command line. Its commands, flags and JSON keys are a promise: docs/command-line.md."""
