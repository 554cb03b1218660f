"""The subcommands of `lama-scorer`, which `cli` gathers.

Start with `running`, which gives a command its app and turns errors into plain sentences. Each
other module holds the commands of one subject, except `links`, which prints links and QR codes.
"""
