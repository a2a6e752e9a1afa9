"""The public functions and classes of a release, with their arguments, one on each line.

python -m tests.surface > tests/released/VERSION/python.txt
"""

import inspect
import pkgutil
from importlib import import_module

import src


def arguments(thing):
    """Each argument's name: `*` marks keyword-only, `/` positional-only, `=` optional."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):  # a property, or an exception with no arguments of its own
        return []
    marks = {"POSITIONAL_ONLY": "/", "VAR_POSITIONAL": "...", "KEYWORD_ONLY": "*"}
    marks["VAR_KEYWORD"] = "**"
    return [
        marks.get(p.kind.name, "") + p.name + ("" if p.default is p.empty else "=")
        for p in parameters
    ]


def public(owner, module):
    for name, thing in vars(owner).items():
        code = getattr(thing, "func", None) or getattr(thing, "fget", None) or thing
        is_code = callable(code) or isinstance(code, classmethod)
        is_own = getattr(code, "__module__", None) == module.__name__
        if is_code and is_own and not name.startswith("_"):
            yield name, getattr(owner, name)


def lines():
    for found in pkgutil.walk_packages(src.__path__, "src."):
        if not found.name.startswith(("src.cli", "src._")):
            module, path = import_module(found.name), found.name.removeprefix("src.")
            for name, thing in public(module, module):
                yield " ".join([f"{path}:{name}", *arguments(thing)])
                for member, method in public(thing, module) if inspect.isclass(thing) else ():
                    yield " ".join([f"{path}:{name}.{member}", *arguments(method)])


if __name__ == "__main__":
    print("\n".join(lines()))
