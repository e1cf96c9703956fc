"""One run as its user meets it: the `Run` object, its summary and the sections of its report."""
