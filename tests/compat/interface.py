"""Describes what scripts rely on in a tool, in the same way when it is recorded and when it is checked."""
import re

JSON_TYPES = {dict: "object", list: "array", str: "string", int: "number", float: "number", bool: "boolean"}


def flags_in(help_text):
    """Each spelling of each flag, and "--flag word" for each word that a flag lists as a choice."""
    flags = set()
    for spellings, value in re.findall(r"^  (-[\w,-]+)(?: (\S+))?", help_text, re.MULTILINE):
        names = spellings.split(",")
        flags.update(names)
        flags.update(f"{names[-1]} {word}" for word in value.split("|") if word.islower())
    return flags


def fields_in(value, path=""):
    """Every field of a JSON value with its type, as in "/files/*/path string". A null promises no type."""
    if value is None:
        return set()
    fields = {f"{path} {JSON_TYPES[type(value)]}"} if path else set()
    if isinstance(value, dict):
        for key, member in value.items():
            fields |= fields_in(member, f"{path}/{key}")
    elif isinstance(value, list):
        for element in value:
            fields |= fields_in(element, f"{path}/*")
    return fields
