"""The one error that users are meant to see."""


class InputError(ValueError):
    """A bad setting, file or argument. The message names the cause and the mend."""
