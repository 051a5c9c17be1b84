"""The subcommands. They import the rest late, so that `--help` answers at once."""
