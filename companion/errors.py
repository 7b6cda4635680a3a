"""The one error that is the user's to mend."""


class InputError(ValueError):
    """Input that cannot be used. The message is one line that names the place and the cause."""
