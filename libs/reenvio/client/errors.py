"""The one error of every call."""


class ReenvioError(Exception):
    """A call was refused, or did not get through.

    `code` is the API's, such as `invalid_state`, and `reason` tells its 409s apart. If Reenvio gave no answer the
    code is `unavailable` and there is no `request_id`; what was asked for may still have happened.
    """

    def __init__(
        self, message: str, code: str = "unavailable", reason: str | None = None, request_id: str | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.request_id = request_id
