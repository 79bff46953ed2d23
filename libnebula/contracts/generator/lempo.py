"""The JSON Schema of a Lempo document, and the header that builds it into the library."""
from .common import Contracts, Entry
from .cpp import header
from .schemas import document, record

JSON_TYPES = {"text": "string", "list": "array", "number": "number", "boolean": "boolean", "object": "object"}


def field_schema(contracts: Contracts, field: Entry, is_checked: bool) -> Entry:
    """A field that Lempo does not check takes any value, and is here for its default."""
    schema: Entry = {}
    if is_checked and field["type"] == "choice":
        schema["enum"] = contracts["choices"][field["choices"]]
    elif is_checked:
        schema["type"] = JSON_TYPES[field["type"]]
    if "default" in field:
        schema["default"] = field["default"]
    inner = members(contracts, field.get("of", ""))
    if inner:
        schema |= {"items": {"type": "object"} | inner} if field["type"] == "list" else inner
    return schema


def members(contracts: Contracts, name: str) -> Entry:
    kind = next((kind for kind in contracts["lempoObjects"] if kind["name"] == name), None)
    if kind is None:
        return {}
    required = [field["name"] for field in kind["fields"] if field.get("required")]
    return ({"required": required} if required else {}) | {"properties": {
        field["name"]: field_schema(contracts, field, kind.get("checked", False) or field.get("checked", False))
        for field in kind["fields"]}}


def schema(contracts: Contracts) -> str:
    """The `description` beside `contains` or `anyOf` is the message for a document that breaks it."""
    root: Entry = {"type": "object"} | members(contracts, "LempoFile")
    root["properties"]["version"] = {"enum": [contracts["versions"]["lempo"]]}
    states = root["properties"]["states"]
    states["minItems"] = 2
    states["allOf"] = [{"description": f'one state must have the role "{role}"',
                        "contains": record({"role": {"enum": [role]}})} for role in ["birth", "death"]]
    states["items"]["if"] = record({"shape": {"enum": ["custom"]}})
    states["items"]["then"] = {
        "description": "a custom shape needs a name in customShapeRefs or modelRefs",
        "anyOf": [record({key: {"type": "array", "minItems": 1}}) for key in ["customShapeRefs", "modelRefs"]]}
    return document(f"A Lempo effect, format {contracts['versions']['lempo']}", root)


def schema_header(contracts: Contracts) -> str:
    return header(["<string_view>"], "nebula::contracts", [
        "// The text of lempo.schema.json.",
        f'inline constexpr std::string_view kLempoSchema = R"json({schema(contracts)})json";'])
