"""The errors that are shown to the GM as they stand."""


class UserError(Exception):
    """Something the GM can mend. The message names the cause, and nothing was changed."""


class StorageError(UserError):
    """The change was sound, and can be tried again once the disk is."""
