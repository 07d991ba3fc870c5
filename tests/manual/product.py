"""What the program says that it offers, from its help texts and from `list`."""
import json
import re
import subprocess
from functools import cache

SUBCOMMAND = re.compile(r"^  ([a-z][a-z-]*)  +[a-z]", re.MULTILINE)
FLAG = re.compile(r"^ +(?:(-\w), )?(--[a-z0-9-]+)( [A-Z]\S*| \w+\|\S+)?", re.MULTILINE)


def output_of(*arguments):
    return subprocess.run(["keylathe", *arguments], check=True, capture_output=True,
                          text=True).stdout


@cache
def subcommands_of(command):
    """The words that may follow `command`, a tuple. There are none unless it is a group."""
    text = output_of(*command, "--help")
    return set() if "\nFlags:" in text else set(SUBCOMMAND.findall(text.split("\nExample")[0]))


@cache
def flags_of(command):
    """Maps each flag of `command` to whether it takes a value."""
    flags = {"--help": False} if command else {"--help": False, "--version": False}
    listing = output_of(*command, "--help").partition("\nFlags:")[2].split("\nExample")[0]
    for short, long, value in FLAG.findall(listing):
        flags.update({name: bool(value) for name in (short, long) if name})
    return flags


@cache
def catalogue():
    return json.loads(output_of("list", "--json"))


@cache
def cores():
    """Maps each name that `generate` takes to its options."""
    options = {core["name"]: core["options"]
               for core in catalogue()["cores"] + catalogue()["systems"]}
    routines = catalogue()["routines"]
    options["firmware"] = [option for routine in routines for option in routine["options"]]
    options["firmware"].append({"name": "routine", "values": [each["name"] for each in routines]})
    return options


@cache
def algorithms():
    return {each["name"] for each in catalogue()["algorithms"] + catalogue()["models"]}
