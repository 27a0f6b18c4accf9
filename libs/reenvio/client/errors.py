"""`ReenvioError`, the exception that the client's calls raise."""


class ReenvioError(Exception):
    """A call was refused, or did not get through.

    `code` is the API's error code, such as `invalid_state`, and `reason` distinguishes the causes of a 409. If
    Reenvio did not respond, `code` is `unavailable` and there is no `request_id`. The request may still have taken
    effect.
    """

    def __init__(
        self,
        message: str,
        code: str = "unavailable",
        reason: str | None = None,
        request_id: str | None = None,
        field: str | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.request_id = request_id
        self.field = field  # of the input, if one is at fault
