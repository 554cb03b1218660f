"""Score sheets as people type them: from rows of cells to games."""
