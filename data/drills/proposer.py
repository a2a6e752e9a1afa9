"""Stands in for a language model: the template, with the changes given as its argument."""

import json
import sys

template = json.load(sys.stdin.buffer)["template"]
proposal = template | json.loads(sys.argv[1])
print(json.dumps({name: value for name, value in proposal.items() if value is not None}))
