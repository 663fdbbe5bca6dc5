"""Writes the protocol's types for the page's type check: python -m tests.phone_page.make_types"""

import json

from msgspec import Struct, inspect

from gm_assistant.loading import folder_of
from gm_assistant.phones import limits, messages, responses, views

FILE = folder_of("resources") / "phone" / "protocol.d.ts"
UNIONS = ("Inquiry", "PlayerTap", "RemoteTap", "Incoming", "Response")


def written(kind):
    match kind:
        case inspect.StructType():
            return kind.cls.__name__
        case inspect.UnionType():
            return " | ".join(map(written, kind.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.VarTupleType() | inspect.ListType():
            return f"Array<{written(kind.item_type)}>"
        case inspect.TupleType():
            return f"[{', '.join(map(written, kind.item_types))}]"
        case inspect.DictType(value_type=inspect.RawType()):
            return "Partial<Record<keyof View, unknown>>"
        case inspect.DictType():
            return f"Record<string, {written(kind.value_type)}>"
    plain = {"StrType": "string", "IntType": "number", "FloatType": "number", "BoolType": "boolean", "NoneType": "null"}
    return plain[type(kind).__name__]


def interface(struct):
    """The server sends every field, and a phone may leave out those with defaults."""
    kind = inspect.type_info(struct)
    fields = [f'{kind.tag_field}: "{kind.tag}";'] if kind.tag else []
    for field in kind.fields:
        is_optional = kind.forbid_unknown_fields and not field.required
        fields.append(f"{field.encode_name}{'?' if is_optional else ''}: {written(field.type)};")
    return f"interface {struct.__name__} {{ {' '.join(fields)} }}"


def declarations():
    named = vars(limits) | vars(views) | vars(responses) | vars(messages)
    structs = [each for each in named.values() if isinstance(each, type(Struct)) and each is not Struct]
    lines = [
        *(f"type {name} = {value};" for name, value in named.items() if name.isupper() and isinstance(value, int)),
        *(f"type {name} = {written(inspect.type_info(named[name]))};" for name in UNIONS),
        *map(interface, structs),
    ]
    body = "".join(f"  {line}\n" for line in lines)
    origin = "// Made from gm_assistant/phones, which explains each field, by: python -m tests.phone_page.make_types"
    return f"{origin}\ndeclare namespace gma {{\n{body}}}\n"


if __name__ == "__main__":
    FILE.write_text(declarations(), encoding="utf-8", newline="\n")
