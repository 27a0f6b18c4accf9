"""Checks how the API and the commands refuse a request."""

from tests.support.paths import ATTEMPTS, DELIVERIES


def one_line(result):
    """Return the line that a failed command printed, which must be all that it said."""
    assert result.returncode == 1, result
    [line] = result.stderr.splitlines()
    assert line.startswith("reenvio: "), result
    return line


async def refused(caller, method, path, body=None, /, *, headers=None, data=None, **params):
    """Make a call that must fail in the API's one shape of error, and return the error with its `status` added."""
    answer = await caller.request(method, path, json=body, data=data, params=params or None, headers=headers)
    assert answer.status >= 400, answer.body
    assert answer.headers["Content-Type"] == "application/json"
    [error] = answer.json.values()
    assert error.keys() - {"reason", "field"} == {"code", "message", "request_id"}
    assert error["request_id"] == answer.headers["X-Request-Id"]
    return error | {"status": answer.status}


def assert_invalid(error, cause):
    assert (error["status"], error["code"]) == (400, "invalid_request")
    assert cause in error["message"]


async def refusals_by_hand(caller, attempt):
    """Ask for a retry and a resend, and return the status and reason with which each is refused."""
    paths = f"{ATTEMPTS}/{attempt['id']}/retry", f"{DELIVERIES}/{attempt['code']}/resend"
    return {(error["status"], error["reason"]) for error in [await refused(caller, "POST", path) for path in paths]}
