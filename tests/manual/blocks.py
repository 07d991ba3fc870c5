"""Checks that no block of a page can escape the other checks."""
import json
import re

from pages import LANGUAGES

COMMAND = re.compile(r"\s*(\$ |(\./)?(build/)?keylathe [a-z]|(\./)?(scripts|bench)/[a-z])")
SYNOPSIS = re.compile(r" \[| [A-Z]{3,}\b")


def is_command(line):
    return COMMAND.match(line) and not SYNOPSIS.search(line)


def check_json(page, block):
    # A block may show some members of an object, without its braces.
    text = block.text if block.text.lstrip()[:1] in "{[" else "{" + block.text + "}"
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        page.complain(block.line + error.lineno, f"bad JSON: {error.msg}")


def check_use(page, block, later_blocks):
    name = block.markers["file"]
    if not any(later.language == "sh" and name in later.text for later in later_blocks):
        page.complain(block.line, f"no later command uses {name}")


def check_sample(page, block, earlier_blocks):
    source = next((earlier for earlier in reversed(earlier_blocks) if earlier.is_example), None)
    if source is None or "not run" in source.markers:
        page.complain(block.line, "this output follows no block that runs")


def check_blocks(page):
    for index, block in enumerate(page.blocks):
        if block.language not in LANGUAGES:
            page.complain(block.line, f"the block needs a language of: {', '.join(LANGUAGES)}")
        elif block.language == "json":
            check_json(page, block)
        elif block.language == "output":
            check_sample(page, block, page.blocks[:index])
        elif block.language == "text" and any(map(is_command, block.lines)):
            page.complain(block.line, "commands belong in a block of sh")
        if "file" in block.markers:
            check_use(page, block, page.blocks[index + 1:])
        if page.path.parent.name == "guides" and block.markers.keys() & {"slow", "not run"}:
            page.complain(block.line, "a walk-through must run whole")
    before = ""
    for number, line in page.prose:
        if not before.strip() and line.startswith("    ") and is_command(line):
            page.complain(number, "commands belong in a block of sh")
        before = line
