"""A site's cookies. A frame has a set of its own, so that its sign-in and a tab's never replace each other."""

from http.cookies import SimpleCookie

from aiohttp import hdrs, web


class Cookies:
    def __init__(self, request: web.Request, *, path: str, public_url: str, in_frame: bool) -> None:
        self._request = request
        self._path = path
        self._in_frame = in_frame
        self._suffix = "_framed" if in_frame else ""
        behind_tls = request.headers.get("X-Forwarded-Proto") == "https"
        self._is_secure = request.secure or behind_tls or public_url.startswith("https:")

    def get(self, name: str) -> str:
        return self._request.cookies.get(name + self._suffix, "")

    def set(self, response: web.Response, name: str, value: str, *, seconds: int) -> None:
        cookie = SimpleCookie({name + self._suffix: value})[name + self._suffix].OutputString()
        if self._in_frame:
            # Browsers that block third-party cookies keep this one, for the panel's site alone. They accept `Secure`
            # over plain HTTP from loopback. `response.set_cookie` cannot write `Partitioned` before Python 3.14.
            reach = "SameSite=None; Secure; Partitioned"
        else:
            # With SameSite=Strict, the browser would not send it after following a portal link from another site.
            reach = "SameSite=Lax; Secure" if self._is_secure else "SameSite=Lax"
        response.headers.add(hdrs.SET_COOKIE, f"{cookie}; HttpOnly; Max-Age={seconds}; Path={self._path}; {reach}")

    def delete(self, response: web.Response, name: str) -> None:
        self.set(response, name, "", seconds=0)
