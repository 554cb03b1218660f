"""Write docs/openapi.json from the app: python -m scripts.write_openapi"""

import json
import tempfile
from pathlib import Path

from lama_scorer.app import create_app
from lama_scorer.config import load_settings

with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    client = create_app(load_settings({"LAMA_DATA_DIR": folder})).test_client()
    document = json.dumps(client.get("/api/v1/openapi.json").json, indent=1, sort_keys=True)
(Path(__file__).parents[1] / "docs/openapi.json").write_text(document + "\n")
