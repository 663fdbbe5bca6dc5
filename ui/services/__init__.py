"""Work that several panels hand off: saving, slow jobs, errors and backups."""
