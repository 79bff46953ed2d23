"""The JSON Schemas."""
import json

from .common import NOTICE, TYPED_GROUPS, Contracts, Entry, tag_of, types_in, upper_camel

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
    asset = record({"ref": REF, "mime": TEXT, "bytes": COUNT})
    asset["properties"]["credit"] = {"type": "object", "properties": {"license": TEXT, "author": TEXT, "source": TEXT}}
    return document("The manifest of a Nebula bundle", record({
        "bundleVersion": {"type": "integer", "minimum": 1, "maximum": contracts["versions"]["bundle"]},
        "systemRef": REF,
        "assets": list_of(asset),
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


def link(name: str) -> Entry:
    return {"$ref": f"#/definitions/{name}"}


NUMBER: Entry = {"type": ["number", "null"]}
SCALARS = [NUMBER, link("Constant"), link("Range")]
VECTORS = [list_of({"type": "number"}) | {"minItems": 2, "maxItems": 2},
           *map(link, ["Constant", "VectorRange", "ConeDirection", "CircleArea", "BoxArea", "LineSegment"])]
FIELD_SCHEMAS: dict[str, Entry] = {
    "number": NUMBER, "lifetime": NUMBER, "text": TEXT, "any": {},
    "numbers": {"anyOf": [NUMBER, list_of({"type": "number"}) | {"minItems": 1}]},
    "boolean": {"type": ["boolean", "null"]},
    "angle": {"anyOf": [NUMBER, {"enum": ["same", "random"]}]},
    "colours": {"type": ["string", "number", "object", "array", "null"]},
    "asset": {"anyOf": [{"type": ["string", "null"]}, record({"$ref": REF})]},
    "object": {"type": "object"}, "list": {"type": "array"},
    "scalar": {"anyOf": SCALARS}, "interval": {"anyOf": [*SCALARS, VECTORS[0]]},
    "vector": {"anyOf": VECTORS}, "size": {"anyOf": SCALARS + VECTORS},
    "tint": {"anyOf": [TEXT, list_of({"type": "number"}) | {"minItems": 3, "maxItems": 4}, link("Constant")]},
    "curve": {"anyOf": [list_of(link("CurveKey")) | {"minItems": 1}, link("Curve")]},
    "gradient": {"anyOf": [list_of(link("GradientKey")) | {"minItems": 1}, link("Gradient")]},
}


def field_schema(contracts: Contracts, field: Entry) -> Entry:
    if field["type"] == "choice":
        schema = {"enum": contracts["choices"][field["choices"]]}
    elif "of" in field:
        schema = list_of(link(field["of"])) if field["type"] == "list" else {"allOf": [link(field["of"])]}
    else:
        schema = {"enum": [zone["name"] for zone in contracts["zones"]]} if field["name"] == "zoneType" \
            else FIELD_SCHEMAS[field["type"]]
    hints = {"default": "default", "note": "description"}
    return schema | {hint: field[key] for key, hint in hints.items() if key in field}


def type_schema(contracts: Contracts, kind: Entry) -> Entry:
    """Unknown keys are allowed, as they are in the browser."""
    return {"type": "object", "required": [field["name"] for field in kind["fields"] if field.get("required")],
            "properties": {field["name"]: field_schema(contracts, field) for field in kind["fields"]}}


def item_schema(contracts: Contracts, group: str) -> Entry:
    names = [kind["name"] for kind in contracts[group]]
    return record({"type": {"enum": names}, "properties": {"type": "object"}}) | {"allOf": [
        {"if": {"properties": {"type": {"const": name}}}, "then": {"properties": {"properties": link(name)}}}
        for name in names]}


def typed_schemas(contracts: Contracts) -> Entry:
    """A program may register more modules, so a module of any other type passes."""
    definitions = {}
    for group in TYPED_GROUPS:
        tagged = {kind["name"]: record({"type": {"const": tag_of(kind)}}) for kind in contracts[group]}
        for kind in types_in(contracts, group):
            definitions[kind["name"]] = {"allOf": [tagged[kind["name"]], type_schema(contracts, kind)]}
        tags = {"examples" if group.endswith("Modules") else "enum": list(map(tag_of, contracts[group]))}
        definitions[upper_camel(group)[:-1]] = record({"type": TEXT | tags}) | {"allOf": [
            {"if": has_tag, "then": link(name)} for name, has_tag in tagged.items()]}
    return definitions


def any_emitter(contracts: Contracts, stock: Entry) -> Entry:
    """With all that three-nebula needs, an emitter is three-nebula's whatever its `kind`."""
    schema = stock
    for name in contracts["choices"]["emitterKinds"]:
        is_kind = record({"kind": {"const": name}}) | {"not": {"required": stock["required"]}}
        schema = {"if": is_kind, "then": link(f"{upper_camel(name)}Emitter"), "else": schema}
    return schema


def effect(contracts: Contracts) -> str:
    definitions = {kind["name"]: type_schema(contracts, kind)
                   for group in ["objects", "initializers", "behaviours", "kinds"]
                   for kind in types_in(contracts, group)}
    definitions |= typed_schemas(contracts) | {"Emitter": any_emitter(contracts, definitions["Emitter"])}
    definitions |= {"Initializer": item_schema(contracts, "initializers"),
                    "Behaviour": item_schema(contracts, "behaviours")}
    return document("A three-nebula effect, bare or in the editor's wrapper", {
        "type": "object", "if": {"required": ["particleSystemState"]},
        "then": {"properties": {"particleSystemState": link("Effect")}}, "else": link("Effect"),
        "definitions": definitions,
    })
