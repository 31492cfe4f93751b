"""ctypes cannot tell a wrong declaration, so the C compiler checks them all."""

import ctypes
import re
import subprocess

from cartwright import _signatures
from cartwright.vector import STATUS_TYPE

STRUCTS = {
    name: "cw" + re.sub("[A-Z]", lambda letter: "_" + letter[0].lower(), name)
    for name, value in vars(_signatures).items()
    if isinstance(value, type) and issubclass(value, ctypes.Structure)
}


def describe(kind):
    if kind is None:
        return "void"
    if issubclass(kind, ctypes.Structure):
        return "struct"
    return "pointer" if kind in (ctypes.c_void_p, ctypes.c_char_p) or hasattr(kind, "contents") else "number"


def test_they_are_those_of_the_headers(root):
    headers = sorted((root / "include/cartwright").glob("*.h"))
    text = re.sub(r"/\*.*?\*/", "", "".join(header.read_text() for header in headers), flags=re.S)
    claims = []
    for name, kinds in _signatures.SIGNATURES.items():
        result, arguments = re.search(rf"CW_API ([^;(]*)\b{name}\(([^;]*)\);", text).groups()
        declared = [result + " result"] + [each for each in arguments.split(",") if each != "void"]
        assert len(declared) == len(kinds), name
        for declaration, kind in zip(declared, kinds, strict=True):
            c_type = " ".join(declaration.split()[:-1])
            assert (describe(kind) == "pointer") == bool(re.search(r"[*\[]", declaration)), (
                name,
                declaration,
            )
            if describe(kind) == "number":
                claims.append(f"sizeof({c_type}) == {ctypes.sizeof(kind)}")
            elif describe(kind) != "pointer":
                assert c_type == (STRUCTS[kind.__name__] if kind else "void"), name

    layouts = {
        "cw_env_status": {name: (at, kind.itemsize) for name, (kind, at) in STATUS_TYPE.fields.items()}
    }
    claims.append(f"sizeof(cw_env_status) == {_signatures.STATUS.size}")
    for name, c_name in STRUCTS.items():
        struct = getattr(_signatures, name)
        places = {field: getattr(struct, field) for field, _ in struct._fields_ if field != "spare"}
        layouts[c_name] = {field: (place.offset, place.size) for field, place in places.items()}
        claims.append(
            f"sizeof({c_name}) {'<=' if hasattr(struct, 'spare') else '=='} {ctypes.sizeof(struct)}"
        )
    for c_name, fields in layouts.items():
        for field, (offset, size) in fields.items():
            claims.append(
                f"offsetof({c_name}, {field}) == {offset} && sizeof((({c_name} *)0)->{field}) == {size}"
            )

    source = [f'#include "{header}"' for header in headers] + [f'_Static_assert({c}, "{c}");' for c in claims]
    command = ["cc", "-fsyntax-only", "-I", root / "include", "-x", "c", "-"]
    subprocess.run(command, input="\n".join(source), text=True, check=True)
