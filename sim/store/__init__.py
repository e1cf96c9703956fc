"""The run folder: its manifest, its parts, and writing them safely."""
