"""Print what the second auditor finds in each log, as one line of JSON."""

import json
import sys
from pathlib import Path

from tests.verifier.log import audit

for name in sys.argv[1:]:
    print(json.dumps(audit(Path(name).read_bytes())))
