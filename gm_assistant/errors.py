"""The one kind of error that is shown to the GM as it stands."""


class UserError(Exception):
    """Something the GM can mend. The message names the cause, and nothing was changed."""
