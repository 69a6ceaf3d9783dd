import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_module_imports_itself_by_any_route():
    """Imports inside functions and under TYPE_CHECKING count too."""
    paths = [path for folder in ("core", "content", "tui") for path in (ROOT / folder).rglob("*.py")]
    modules = {".".join(("dented", *path.relative_to(ROOT).with_suffix("").parts)): path for path in paths}
    imports = {}
    for name, path in modules.items():
        imported = set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        imports[name] = imported & modules.keys()
    assert len(list(TopologicalSorter(imports).static_order())) == len(paths) > 100
