"""Every split that is proposed for a file of reports, to be read and judged.

python -m tests.bench.splits FILE
"""

import sys
from pathlib import Path

from src.intake.faults import proposed_parts
from src.learning.examples import read_examples

if __name__ == "__main__":
    texts = [example.text for example in read_examples(Path(sys.argv[1]))]
    proposals = [parts for parts in map(proposed_parts, texts) if parts]
    for parts in proposals:
        print(" | ".join(parts))
    print(f"proposed for {len(proposals)} of {len(texts)}")
