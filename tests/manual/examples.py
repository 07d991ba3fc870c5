"""Runs a page's examples in one shell, in a scratch folder that looks like a built checkout."""
import re
import shlex
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pages import Block

EXPECTED_STATUS = re.compile(r"\s# exit (\d)\b")
BUILD_AND_RUN = ("cc -std=c11 -pedantic -Wall -Wextra -Werror -Iinclude page.c -o page -Lbuild/lib "
                 "-l:libkeylathe-crypto.a -Wl,--as-needed -lkeylathe && "
                 "LD_LIBRARY_PATH=build/lib ./page")
SAMPLES_YOSYS = "Yosys 0.23 "


@dataclass
class Step:
    block: Block
    line: int
    command: str
    status: int = 0


def is_complete(command):
    """Whether bash would run this much without waiting for another line."""
    if command.endswith("\\\n"):
        return False
    parsed = subprocess.run(["bash", "-n"], input=command, text=True, capture_output=True)
    return parsed.returncode == 0 and not parsed.stderr


def shell_steps(page, block):
    command = ""
    for number, line in enumerate(block.lines, block.line + 1):
        command += line + "\n"
        if is_complete(command):
            status = EXPECTED_STATUS.search(command)
            if command.strip() and not command.lstrip().startswith("#"):
                yield Step(block, number, command, int(status[1]) if status else 0)
            command = ""
    if command:
        page.complain(block.line, "the last command is not valid shell")


def saving_step(block, name):
    folder = shlex.quote(str(Path(name).parent))
    command = f"mkdir -p {folder} && printf %s {shlex.quote(block.text)} >{shlex.quote(name)}"
    return Step(block, block.line, command)


def steps_of(page, with_slow):
    for block in page.blocks:
        if "not run" in block.markers or ("slow" in block.markers and not with_slow):
            continue
        if "file" in block.markers:
            yield saving_step(block, block.markers["file"])
        elif block.language == "sh":
            yield from shell_steps(page, block)
        elif block.language == "c":
            yield saving_step(block, "page.c")
            yield Step(block, block.line, BUILD_AND_RUN)


def script_of(steps, logs):
    """Each step leaves its output and its status in `logs`. A wrong status ends the script."""
    lines = ["set -u -o pipefail"]
    for index, step in enumerate(steps):
        log = shlex.quote(str(logs / str(index)))
        lines += ["{", step.command, f"}} >{log}.output 2>&1",
                  f"echo $? >{log}.status",
                  f'[ "$(<{log}.status)" = {step.status} ] || exit']
    return "\n".join(lines) + "\n"


def run_steps(root, build, steps, scratch):
    folder = scratch / "checkout"
    folder.mkdir()
    for name in ("examples", "include"):
        shutil.copytree(root / name, folder / name)
    (folder / "build").symlink_to(build)
    script = scratch / "page.sh"
    script.write_text(script_of(steps, scratch), encoding="utf-8")
    subprocess.run(["bash", script], cwd=folder, stdin=subprocess.DEVNULL, check=False)


@cache
def has_samples_yosys():
    return subprocess.run(["yosys", "-V"], capture_output=True, text=True,
                          check=True).stdout.startswith(SAMPLES_YOSYS)


def without_figures(text):
    return re.sub(r" *-?\d(?:[\d,.]*\d)?| +", " ", text)


def matches(sample, printed):
    """A line of ... stands for any number of lines, and ... within a line for any text."""
    if not has_samples_yosys():  # another version maps to other gates
        sample, printed = map(without_figures, sample), without_figures(printed)
    pattern = ""
    for line in sample:
        if line.strip() == "...":
            pattern += r"(?:.*\n)*?"
        else:
            pattern += ".*".join(map(re.escape, line.rstrip().split("..."))) + r" *\n"
    return re.fullmatch(pattern, printed.rstrip("\n") + "\n") is not None


def check_samples(page, printed_by):
    source = None
    for block in page.blocks:
        if block.is_example:
            source = block.line
        elif block.language == "output" and source in printed_by:
            if not matches(block.lines, printed_by[source]):
                page.complain(block.line, f"the output differs; it is:\n{printed_by[source]}")


def run_examples(root, build, page, with_slow):
    """Returns how many blocks ran to their end."""
    steps = list(steps_of(page, with_slow))
    printed_by = {}
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run_steps(root, build, steps, scratch)
        for index, step in enumerate(steps):
            log = scratch / f"{index}.status"
            status = log.read_text().strip() if log.exists() else "the end of the shell"
            output = log.with_suffix(".output")
            printed = output.read_text(errors="replace") if output.exists() else ""
            if status != str(step.status):
                page.complain(step.line, f"expected exit {step.status}, and got {status}:\n"
                              f"{step.command.rstrip()}\n{printed[-2000:]}")
                printed_by.pop(step.block.line, None)
                break
            printed_by[step.block.line] = printed_by.get(step.block.line, "") + printed
    check_samples(page, printed_by)
    return len(printed_by)
