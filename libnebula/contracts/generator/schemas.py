"""The JSON Schemas."""
import json

from .common import NOTICE, Contracts, Entry

REF: Entry = {"type": "string", "pattern": "^sha256:[0-9a-f]{64}$"}
TEXT: Entry = {"type": "string"}
COUNT: Entry = {"type": "integer", "minimum": 0}


def document(title: str, body: Entry) -> str:
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "$comment": NOTICE, "title": title}
    return json.dumps(head | body, indent=2) + "\n"


def record(properties: Entry) -> Entry:
    return {"type": "object", "required": list(properties), "properties": properties}


def list_of(item: Entry) -> Entry:
    return {"type": "array", "items": item}


def manifest(contracts: Contracts) -> str:
    return document("The manifest of a Nebula bundle", record({
        "bundleVersion": {"type": "integer", "minimum": 1, "maximum": contracts["versions"]["bundle"]},
        "systemRef": REF,
        "assets": list_of(record({"ref": REF, "mime": TEXT, "bytes": COUNT})),
    }))


def report(contracts: Contracts) -> str:
    diagnostic = record({
        "code": {"enum": [entry["code"] for entry in contracts["diagnostics"]]},
        "severity": {"enum": ["error", "warning", "info"]},
        "pointer": TEXT, "line": COUNT, "column": COUNT, "message": TEXT,
    })
    diagnostic["properties"]["fix"] = TEXT
    return document("What a Nebula tool prints with --json", record({
        "files": list_of(record({"path": TEXT, "diagnostics": list_of(diagnostic)})),
    }))
