"""Our own exports, written and read back: JSON holds the whole group, and CSV one row per hand."""
