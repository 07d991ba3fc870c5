"""press_tab.py SHELL SETUP: types each line of standard input into an interactive bash or zsh,
and prints the command line that results. A tab in a line presses the Tab key."""
import os
import pty
import select
import sys

ARGUMENTS = {"bash": ["--norc", "--noprofile", "-i"], "zsh": ["-f", "-i"]}
START_OF_LINE = "\x01"
PATIENCE_SECONDS = 120


def type_and_wait(terminal, keys):
    """Returns what the shell's `report` printed between its brackets."""
    os.write(terminal, keys.encode() + b"\n")
    seen = b""
    while b"READY>" not in seen.partition(b"]]")[2]:
        if not select.select([terminal], [], [], PATIENCE_SECONDS)[0]:
            sys.exit(f"the shell does not answer {keys!r}: {seen!r}")
        seen += os.read(terminal, 4096)
    return seen.partition(b"]]")[0].rpartition(b"[[")[2].decode()


def main():
    shell, setup = sys.argv[1:]
    child, terminal = pty.fork()
    if child == 0:
        os.environ.update(TERM="dumb", PS1="READY>", INPUTRC="/dev/null", HISTFILE="/dev/null")
        os.execvp(shell, [shell, *ARGUMENTS[shell]])
    type_and_wait(terminal, setup + r"""; report() { printf '[[%s]\135\n' "$*"; }; report""")
    for line in sys.stdin.read().splitlines():
        print(type_and_wait(terminal, line + START_OF_LINE + "report "))
    os.close(terminal)
    os.waitpid(child, 0)


main()
