"""Reads the model-written hazard cases: one report a line, under `# kind` or `# none`."""

from pathlib import Path

CASES = Path(__file__).with_name("hazard_cases.txt")


def read_cases(path: Path = CASES) -> tuple[list[str], list[str]]:
    """The reports that are hazards, and those that are not."""
    hazards: list[str] = []
    harmless: list[str] = []
    current = hazards
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            current = harmless if line == "# none" else hazards
        else:
            current.append(line)
    return hazards, harmless
