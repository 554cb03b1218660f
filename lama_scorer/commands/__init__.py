"""The subcommands of `lama-scorer`."""
