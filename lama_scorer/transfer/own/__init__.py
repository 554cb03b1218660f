"""Our own exports, out and in."""
