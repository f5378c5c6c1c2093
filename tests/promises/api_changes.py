"""What a program written against one OpenAPI schema would lose under another."""

LOWER_BOUNDS = ("minimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")


def losses(old, new):
    return list(_Comparison(old, new).of_routes())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def of_routes(self):
        for path, operations in self.old["paths"].items():
            for method, old in operations.items():
                route = f"{method.upper()} {path}"
                if new := self.new["paths"].get(path, {}).get(method):
                    yield from self.of_request(route, old, new)
                    yield from self.of_answers(route, old["responses"], new["responses"])
                else:
                    yield f"{route} is gone"

    def of_request(self, route, old, new):
        if any(way not in new["security"] for way in old["security"]):
            yield f"{route} admits fewer callers"
        yield from self.of_value(route, _parameters(old), _parameters(new), is_input=True)
        old, new = old.get("requestBody", {}), new.get("requestBody", {})
        if new.get("required") and not old.get("required"):
            yield f"{route} body is now required"
        yield from self.of_content(f"{route} body", old, new, is_input=True)

    def of_answers(self, route, old, new):
        for status in old:
            if status in new:
                yield from self.of_content(f"{route} {status}", old[status], new[status], False)
            else:
                yield f"{route} {status} is gone"

    def of_content(self, where, old, new, is_input):
        for kind, media in old.get("content", {}).items():
            if kept := new.get("content", {}).get(kind):
                yield from self.of_value(where, media["schema"], kept["schema"], is_input)
            else:
                yield f"{where} is no longer {kind}"

    def of_value(self, where, old, new, is_input):
        old, new = _resolved(old, self.old), _resolved(new, self.new)
        for key in ("type", "format", "default"):
            if key in old and old[key] != new.get(key):
                yield f"{where} has another {key}"
        if "enum" in new:
            lost = [value for value in old.get("enum", ()) if value not in new["enum"]]
            yield from (f"{where} has lost {value!r}" for value in lost)
        yield from (_narrowed if is_input else _loosened)(where, old, new)
        for name, field in old.get("properties", {}).items():
            if (kept := new.get("properties", {}).get(name)) is None:
                yield f"{where}.{name} is gone"
            else:
                yield from self.of_value(f"{where}.{name}", field, kept, is_input)
        for key in ("items", "additionalProperties"):
            if old.get(key):
                yield from self.of_value(f"{where}[]", old[key], new.get(key, {}), is_input)


def _narrowed(where, old, new):
    """A request that was valid must still be."""
    for name in new.get("required", ()):
        if name not in old.get("required", ()):
            yield f"{where}.{name} is now required"
    if old.get("nullable") and not new.get("nullable"):
        yield f"{where} can no longer be null"
    if "enum" in new and "enum" not in old:
        yield f"{where} now takes only some values"
    for bounds, tighter in ((LOWER_BOUNDS, max), (UPPER_BOUNDS, min)):
        for key in bounds:
            if key in new and (key not in old or tighter(old[key], new[key]) != old[key]):
                yield f"{where} has a tighter {key}"


def _loosened(where, old, new):
    """What an answer always held, it must still hold."""
    for name in old.get("required", ()):
        if name in new.get("properties", ()) and name not in new.get("required", ()):
            yield f"{where}.{name} may now be left out"
    if new.get("nullable") and not old.get("nullable"):
        yield f"{where} may now be null"


def _parameters(operation):
    """As one object, so that they are compared as fields are."""
    named = {f"{each['in']}.{each['name']}": each for each in operation.get("parameters", ())}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _resolved(value, schema):
    """With references followed, so that a component can be renamed."""
    if "$ref" in value:
        return _resolved(schema["components"]["schemas"][value["$ref"].rpartition("/")[2]], schema)
    if "allOf" in value:
        (inner,) = value["allOf"]
        return _resolved(inner, schema) | {key: value[key] for key in value if key != "allOf"}
    return value
