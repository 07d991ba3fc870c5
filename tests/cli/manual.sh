#!/usr/bin/env bash
# The README and docs/: their links and words are checked, and their examples run as written.
source "$(dirname "$0")/../support/cli.sh"

KEYLATHE=$KEYLATHE /usr/bin/python3 -B "$root/tests/manual/check.py" run
