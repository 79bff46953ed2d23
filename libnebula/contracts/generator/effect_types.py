"""The TypeScript types of an effect. Unlike the JSON Schema, they refuse a key that nothing reads."""
import json

from .common import NOTICE, TYPED_GROUPS, Contracts, Entry, tag_of, types_in, upper_camel

VECTORS = "[number, number] | Constant | VectorRange | ConeDirection | CircleArea | BoxArea | LineSegment"
ALIASES = f"""/** A URL, a data URI, a path, or a ref to bytes with that hash. */
export type Asset = string | {{ $ref: `sha256:${{string}}` }};
export type Colours = string | number | (string | number)[] | {{ colors: (string | number)[] }};
export type ScalarValue = number | Constant | Range;
export type VectorValue = {VECTORS};
"""
FIELD_TYPES = {
    "number": "number", "lifetime": "number | null", "numbers": "number | number[]", "boolean": "boolean",
    "text": "string", "any": "unknown", "object": "Record<string, unknown>", "list": "unknown[]",
    "angle": 'number | "same" | "random"', "colours": "Colours", "asset": "Asset",
    "scalar": "ScalarValue", "interval": "ScalarValue | [number, number]",
    "vector": "VectorValue", "size": "ScalarValue | VectorValue",
    "tint": "string | number[] | Constant", "curve": "CurveKey[] | Curve", "gradient": "GradientKey[] | Gradient",
}
NAMED_FIELD_TYPES = {"zoneType": "ZoneType", "integrationType": "string"}
# What the editor and other programs write, and three-nebula passes over.
ID = {"name": "id", "type": "text"}
EXTRA_FIELDS = {"Effect": [{"name": "$schema", "type": "text"}], "Emitter": [ID]}


def union(names: list[str]) -> str:
    return " | ".join(names)


def literals(values: list[str]) -> str:
    return union([json.dumps(value) for value in values])


def type_of(contracts: Contracts, field: Entry) -> str:
    if "literal" in field:
        return str(field["literal"])
    if field["type"] == "choice":
        return literals(contracts["choices"][field["choices"]])
    if field["name"] in NAMED_FIELD_TYPES:
        return NAMED_FIELD_TYPES[field["name"]]
    if "of" in field:
        return str(field["of"]) + ("[]" if field["type"] == "list" else "")
    return FIELD_TYPES[field["type"]]


def comment(field: Entry) -> str:
    remarks = [field["note"][0].upper() + field["note"][1:] + "."] if "note" in field else []
    remarks += [f"@default {json.dumps(field['default'])}"] if "default" in field else []
    return f"  /** {' '.join(remarks)} */\n" if remarks else ""


def member(contracts: Contracts, field: Entry) -> str:
    mark = "" if field.get("required") else "?"
    return f"{comment(field)}  {field['name']}{mark}: {type_of(contracts, field)};\n"


def object_type(contracts: Contracts, name: str, fields: list[Entry]) -> str:
    """Not a TypeScript interface, which would not fit the Record<string, unknown> that three-nebula asks for."""
    members = [member(contracts, field) for field in fields]
    return f"export type {name} = {{\n{''.join(members)}}};\n"


def tag_field(name: str, value: str) -> Entry:
    return {"name": name, "literal": json.dumps(value), "required": True}


def objects(contracts: Contracts) -> list[str]:
    """An effect is of three-nebula's emitters, unless its parameter allows Nebula's own kinds too."""
    kinds = {f"{upper_camel(kind)}Emitter": kind for kind in contracts["choices"]["emitterKinds"]}
    declarations = [f"export type AnyEmitter = {union(['Emitter', *kinds])};\n"]
    for kind in contracts["objects"] + contracts["kinds"]:
        name, fields = kind["name"], EXTRA_FIELDS.get(kind["name"], []) + kind["fields"]
        if name in kinds:
            fields = [tag_field("kind", kinds[name]) if field["name"] == "kind" else field for field in fields]
        if name == "Emitter":  # three-nebula's own types refuse a null there
            fields = [field | {"type": "number"} if field["type"] == "lifetime" else field for field in fields]
        if name == "Effect":
            name = "Effect<Kinds extends AnyEmitter = Emitter>"
            fields = [field | {"of": "Kinds"} if field["name"] == "emitters" else field for field in fields]
        declarations.append(object_type(contracts, name, fields))
    return declarations


def zones(contracts: Contracts) -> list[str]:
    names = [zone["name"] for zone in contracts["zones"]]
    return [f"export type ZoneType = {literals(names)};\n",
            *(object_type(contracts, zone["name"], [tag_field("zoneType", zone["name"]), *zone["fields"]])
              for zone in contracts["zones"]),
            f"/** three-nebula takes a zone's values in the order in which they are written. */\n"
            f"export type Zone = {union(names)};\n"]


def items(contracts: Contracts, group: str) -> list[str]:
    """Each has a `type`, and its fields in `properties`. Those of Position are a zone's."""
    kinds = types_in(contracts, group)
    properties = {kind["name"]: "Zone" if kind["name"] == "Position" else f"{kind['name']}Properties" for kind in kinds}
    choices = [f"\n  | {{ id?: string; type: {json.dumps(name)}; properties: {of} }}"
               for name, of in properties.items()]
    return [*(object_type(contracts, properties[kind["name"]], kind["fields"]) for kind in kinds
              if kind["name"] != "Position"),
            f"export type {upper_camel(group)[:-1]} ={''.join(choices)};\n"]


def typed(contracts: Contracts, group: str) -> list[str]:
    kinds = types_in(contracts, group)
    return [*(object_type(contracts, kind["name"], [tag_field("type", tag_of(kind)), *kind["fields"]])
              for kind in kinds),
            f"export type {upper_camel(group)[:-1]} = {union([kind['name'] for kind in kinds])};\n"]


def module(contracts: Contracts) -> str:
    declarations = [ALIASES, *objects(contracts), *zones(contracts),
                    *items(contracts, "initializers"), *items(contracts, "behaviours")]
    for group in TYPED_GROUPS:
        declarations += typed(contracts, group)
    return "\n".join([f"// {NOTICE}\n", *declarations])
