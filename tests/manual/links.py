"""Checks links and their anchors, and that the index leads to every page."""
import re
from functools import cache

from pages import read_page

LINK = re.compile(r"\]\(([^)\s]+)\)")
CODE = re.compile(r"`[^`]*`")
HEADING = re.compile(r"#+ +(.*)")


@cache
def anchors_of(path):
    """The names that GitHub gives the page's headings."""
    anchors = set()
    for _, line in read_page(path).prose:
        if heading := HEADING.fullmatch(line):
            title = LINK.sub("", heading[1]).lower()
            name = re.sub(r"[^\w\- ]", "", title).replace(" ", "-")
            anchor, repeats = name, 0
            while anchor in anchors:
                repeats += 1
                anchor = f"{name}-{repeats}"
            anchors.add(anchor)
    return anchors


def local_links(page):
    """Yields each link's line, its text, the file that it leads to, and its anchor."""
    for number, line in page.prose:
        for link in LINK.findall(CODE.sub("", line)):
            if "://" not in link:
                name, _, anchor = link.partition("#")
                target = page.path.parent / name if name else page.path
                yield number, link, target.resolve(), anchor


def check_links(page):
    for number, link, target, anchor in local_links(page):
        if not target.exists():
            page.complain(number, f"the link {link} leads to no file")
        elif anchor and (target.suffix != ".md" or anchor not in anchors_of(target)):
            page.complain(number, f"the link {link} leads to no heading")


def check_index(index):
    listed = {target for _, _, target, _ in local_links(index)}
    for path in sorted(index.path.parent.rglob("*.md")):
        if path != index.path and path.resolve() not in listed:
            index.complain(1, f"the index lacks {path.name}")
