"""The `dented` command. Each subcommand imports only what it needs, so that it starts quickly."""
