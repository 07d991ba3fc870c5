"""Checks, without running them, that commands name only things that exist."""
import re
import shlex
from functools import cache
from pathlib import Path

import product

PLACEHOLDER = re.compile(r"^[A-Z][A-Z_]*$|\bNAME|\bLAYER|[$*…<\[]|\.\.\.")
BEFORE_COMMAND = re.compile(r"\w+=.*|sudo|time|env|exec|if|then|do|!")
TREE_PATH = re.compile(r"(\./)?(bench|scripts|tests|examples|docs|data|cmake|\.ci|"
                       r"include/keylathe|src/\w+)/\S*")
TEST_NAME = re.compile(r"(cli|assess|base|crypto|design|flow|netlist|rtl|sim)_(\w+)")
C_NAME = re.compile(r"\b(?:kl|KL)_\w+")
CODE = re.compile(r"`([^`]+)`")
LAUNCHERS = ("xargs", "parallel", "srun", "ssh", "timeout", "nice")
TAKE_ALGORITHM = ("encrypt", "decrypt", "mac", "hash", "kem", "avalanche")


class Unknown(Exception):
    """A word names something that does not exist."""


def split_commands(text):
    """Splits shell text into the words of each simple command, without its redirections."""
    lexer = shlex.shlex(text, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    commands = [[]]
    for word in lexer:
        if word and not word.strip("<>&") and word.strip("&"):
            next(lexer, None)
        elif word and not word.strip("();|&<>"):
            commands.append([])
        elif commands[-1] or not BEFORE_COMMAND.fullmatch(word):
            commands[-1].append(word)
    return [words for words in commands if words]


def without_flags(command, words):
    """Checks the flags among `words`, and returns the others."""
    flags = product.flags_of(command)
    operands = []
    rest = iter(words)
    for word in rest:
        if not re.match(r"--?[a-zA-Z]", word):
            operands.append(word)
            continue
        flag = word.partition("=")[0] if word.startswith("--") else word[:2]
        if flag not in flags:
            raise Unknown(f"`{' '.join(('keylathe', *command))}` has no flag {flag}")
        if flags[flag] and flag == word:
            next(rest, None)
    return operands


def check_option(cores, assignment, several):
    name, _, text = assignment.partition("=")
    options = [option for core in cores for option in product.cores()[core]
               if option["name"] == name]
    if several and name == "goal":
        options = [{"values": ["area", "balanced", "speed"]}]
    if not options:
        raise Unknown(f"{' and '.join(cores)} has no option {name}")
    if re.fullmatch(r"core\d?", name):
        check_cores(re.split("[, ]", text), False)
    elif all(option["values"] for option in options):
        values = {value for option in options for value in option["values"]}
        for value in text.split(",") if several else [text]:
            if value not in values and not (several and value == "all"):
                raise Unknown(f"the option {name} has no value {value}")


def check_cores(operands, several):
    cores = []
    for word in operands:
        if PLACEHOLDER.search(word.rpartition("=")[2]) or word.startswith("name="):
            continue
        if "=" in word:
            check_option(cores or list(product.cores()), word, several)
        elif word in product.cores():
            cores.append(word)
        elif not word.isdigit():  # the 2 of 2>file
            raise Unknown(f"there is no core {word}")


def check_keylathe(words):
    command = ()
    while words and product.subcommands_of(command) and not words[0].startswith("-"):
        if PLACEHOLDER.search(words[0]):
            return
        if words[0] not in product.subcommands_of(command):
            raise Unknown(f"there is no command `{' '.join((*command, words[0]))}`")
        command, words = (*command, words[0]), words[1:]
    operands = without_flags(command, words)
    if command in (("generate",), ("explore",), ("list",)):
        check_cores(operands, command == ("explore",))
    elif command and command[0] in TAKE_ALGORITHM and operands:
        if operands[0] not in product.algorithms() and not PLACEHOLDER.search(operands[0]):
            raise Unknown(f"there is no algorithm {operands[0]}")


def check_script(root, words):
    """Each plain word after a script of ours, such as a benchmark's part, must occur in it."""
    source = (root / words[0]).read_text(encoding="utf-8")
    for word in words[1:]:
        if not re.fullmatch(r"(--)?[a-z][a-z0-9-]*", word):
            return
        if not re.search(rf"(?<![\w-]){word}(?![\w-])", source):
            raise Unknown(f"{words[0]} does not know {word}")


def check_command(root, words):
    for word in words:
        if TREE_PATH.fullmatch(word) and not re.search(r"[A-Z]{4}|[$…<]", word):
            if not any(root.glob(str(Path(word)))):
                raise Unknown(f"there is no {word}")
        elif word.startswith("keylathe ") and word != words[0]:  # as after sbatch --wrap
            check_text(root, word)
    if words[0] in LAUNCHERS and "keylathe" in words:
        words = words[words.index("keylathe"):]
    if Path(words[0]).name == "keylathe":
        check_keylathe(words[1:])
    elif re.match(r"(\./)?(bench/|scripts/packages)", words[0]) and (root / words[0]).is_file():
        check_script(root, words)


def check_text(root, text):
    for words in split_commands(text):
        check_command(root, words)


def check_test_name(root, name):
    layer, rest = name.groups()
    tests = root / "tests"
    files = (tests / layer / f"{rest}.sh", tests / "unit" / layer / f"{rest}.c")
    named_in_cmake = any(re.search(rf"\b{name[0]}\b", path.read_text(encoding="utf-8"))
                         for path in tests.rglob("CMakeLists.txt"))
    if not named_in_cmake and not any(path.exists() for path in files):
        raise Unknown(f"there is no test {name[0]}")


@cache
def c_names(root):
    headers = [*root.glob("include/**/*.h"), *root.glob("src/**/*.h")]
    return {name for path in headers for name in C_NAME.findall(path.read_text(encoding="utf-8"))}


def check_c_name(root, name):
    """A name that ends in _ stands for all that start so."""
    if not any(known.startswith(name) if name.endswith("_") else known == name
               for known in c_names(root)):
        raise Unknown(f"no header has {name}")


def check_span(root, span):
    """Code within a sentence: a name in C, a test, a path, or a command."""
    for c_name in C_NAME.findall(span):
        check_c_name(root, c_name)
    first = span.split(" ")[0]
    if name := TEST_NAME.fullmatch(span):
        check_test_name(root, name)
    elif first in product.subcommands_of(()) and " -" in span:
        check_text(root, "keylathe " + span)
    elif first == "keylathe" or TREE_PATH.fullmatch(first):
        check_text(root, span)


def check_shell_block(root, page, block):
    pending = ""
    for number, line in enumerate(block.lines, block.line + 1):
        pending += line.removesuffix("\\")
        if line.endswith("\\"):
            continue
        try:
            check_text(root, pending)
        except Unknown as error:
            page.complain(number, str(error))
        except ValueError:  # a quotation goes on in the next line
            continue
        pending = ""
    if pending:
        page.complain(block.line, "a quotation is never closed")


def check_words(root, page):
    for block in page.blocks:
        if block.language == "sh":
            check_shell_block(root, page, block)
    for number, line in page.prose:
        for span in CODE.findall(line):
            try:
                check_span(root, span.replace("\\|", "|"))
            except (Unknown, ValueError) as error:
                page.complain(number, f"`{span}`: {error}")
