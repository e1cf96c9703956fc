"""The command line. Its modules import nothing heavy until a command runs, so --help is quick."""
