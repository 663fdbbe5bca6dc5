"""GM Assistant's engine. Its modules are internal: programs use the `gma` command line."""
