"""How fast the server is, beside the bare stack that it runs on. See docs/performance.md."""
