"""Reads a page of the manual into its fenced blocks and its prose."""
import re
from dataclasses import dataclass, field
from pathlib import Path

LANGUAGES = ("sh", "c", "output", "json", "text", "ini", "cmake", "verilog", "python")
FENCE = re.compile(r"( *)```(\S*)")
COMMENT = re.compile(r" *<!-- *(.*?) *-->")
MARKER = re.compile(r"slow|(not run|file): \S.*")


@dataclass
class Block:
    line: int  # of the opening fence
    language: str
    markers: dict[str, str]
    lines: list[str] = field(default_factory=list)

    @property
    def text(self):
        return "".join(line + "\n" for line in self.lines)

    @property
    def is_example(self):
        """Whether the block is something to run, and not to save or only to read."""
        return self.language in ("sh", "c") and "file" not in self.markers


@dataclass
class Page:
    path: Path
    blocks: list[Block] = field(default_factory=list)
    prose: list[tuple[int, str]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def complain(self, line, message):
        self.problems.append(f"{self.path}:{line}: {message}")


def read_block(page, opening, number, markers, numbered_lines):
    indent, language = opening.groups()
    block = Block(number, language, markers)
    for _, line in numbered_lines:
        if line.strip() == "```":
            return block
        block.lines.append(line.removeprefix(indent))
    page.complain(number, "the block is never closed")
    return block


def read_page(path):
    page = Page(path)
    markers = {}
    numbered_lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    for number, line in numbered_lines:
        if opening := FENCE.fullmatch(line):
            page.blocks.append(read_block(page, opening, number, markers, numbered_lines))
            markers = {}
        elif comment := COMMENT.fullmatch(line):
            if MARKER.fullmatch(comment[1]):
                name, _, value = comment[1].partition(": ")
                markers[name] = value
            elif "generated" not in comment[1].lower():
                page.complain(number, f"unknown marker '{comment[1]}'")
        else:
            if markers and line.strip():
                page.complain(number, "the marker above stands before no block")
                markers = {}
            page.prose.append((number, line))
    return page
