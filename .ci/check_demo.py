"""Plays the demo with the app that this Python finds, and fails unless it reaches the true score."""

import io
import json
import sys
from contextlib import redirect_stdout

from companion.cli import main
from companion.euchre.rules import Rules
from companion.records.summary import summarize
from companion.simulation.demo import demo_script

with redirect_stdout(io.StringIO()) as printed:
    main(["demo", "--headless", "--json"])
told, true = json.loads(printed.getvalue())["score"], summarize(demo_script(Rules()).truth)["score"]
print(told)
if told != true:
    sys.exit(f"The true score is {true}")
