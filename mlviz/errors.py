"""The one error that is the user's to fix."""


class InputError(ValueError):
    """Bad input. The message is shown as it is, so it says what is wrong and what is allowed."""


DAMAGED = "That arrived damaged. Reload the page, and try again."
