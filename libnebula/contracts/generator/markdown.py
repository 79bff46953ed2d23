"""The reference pages in docs/."""
from .common import NOTICE, Contracts, Entry

MEBIBYTE = 2**20


def table(head: list[str], rows: list[list[str]]) -> list[str]:
    return ["| " + " | ".join(row) + " |" for row in [head, ["---"] * len(head), *rows]] + [""]


def page(title: str, lines: list[str]) -> str:
    return "\n".join([f"<!-- {NOTICE} -->", f"# {title}", "", *lines])


def amount(limit: Entry) -> str:
    if limit["unit"] == "bytes":
        return f"{limit['value'] // MEBIBYTE:,} MiB"
    return f"{limit['value']:,} {limit['unit']}"


def reference(contracts: Contracts) -> str:
    exits = {code["name"]: str(code["value"]) for code in contracts["exitCodes"]}
    return page("Reference", [
        f"The current schema version is {contracts['versions']['schema']}, "
        f"and the current bundle version is {contracts['versions']['bundle']}.", "",
        "## Exit codes", "",
        *table(["Code", "Meaning"], [[str(c["value"]), c["meaning"]] for c in contracts["exitCodes"]]),
        "## Limits", "", "Sizes take a suffix, as in `--max-asset-bytes 1GiB`.", "",
        *table(["Limit on", "Default", "Flag"],
               [[limit["what"], amount(limit), f"`--max-{limit['name']}`"] for limit in contracts["limits"]]),
        "## Places that name an asset", "",
        *table(["In each", "Path"], [[site["in"], f"`{site['path']}`"] for site in contracts["assetSites"]]),
        "## Media types", "",
        *table(["Type", "Extension"], [[f"`{m['mime']}`", m["extension"]] for m in contracts["mediaTypes"]]),
        "## Diagnostics", "",
        "The exit code applies when the diagnostic is an error. A tool that can do its job without an asset",
        "reports a missing or malformed one as a warning.", "",
        *table(["Code", "Severity", "Exit", "Meaning"],
               [[f"`{entry['code']}`", entry["severity"], exits[entry.get("exit", "invalid")],
                 entry["meaning"]] for entry in contracts["diagnostics"]]),
    ])
