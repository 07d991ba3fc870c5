"""Checks the manual against the product. docs/architecture.md describes the markers."""
import argparse
import os
import sys
from pathlib import Path

from blocks import check_blocks
from examples import run_examples
from links import check_index, check_links
from pages import read_page
from words import check_words

ROOT = Path(__file__).resolve().parents[2]


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("depth", choices=["words", "run", "slow"],
                        help="only read; also run the examples; or also run the slow ones")
    parser.add_argument("pages", nargs="*", type=Path, help="by default, the whole manual")
    return parser.parse_args()


def check_page(page, depth, build):
    check_blocks(page)
    check_links(page)
    check_words(ROOT, page)
    if page.path.resolve().parts[-2:] == ("docs", "README.md"):
        check_index(page)
    ran = 0 if depth == "words" else run_examples(ROOT, build, page, depth == "slow")
    held = sum("not run" in block.markers for block in page.blocks)
    slow = sum("slow" in block.markers for block in page.blocks)
    print(f"{page.path.name}: blocks that ran: {ran}; marked slow: {slow}; never run: {held}",
          flush=True)


def main():
    arguments = parse_arguments()
    build = Path(os.environ.get("KEYLATHE", ROOT / "build/keylathe")).resolve().parent
    os.environ["PATH"] = f"{build}{os.pathsep}{os.environ['PATH']}"
    paths = arguments.pages or [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    failed = False
    for page in map(read_page, paths):
        check_page(page, arguments.depth, build)
        for problem in page.problems:
            print(problem, file=sys.stderr, flush=True)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
