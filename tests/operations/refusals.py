"""How a command says no."""


def one_line(result):
    """The line that a failed command printed, which must be all that it said."""
    assert result.returncode == 1, result
    [line] = result.stderr.splitlines()
    assert line.startswith("reenvio: "), result
    return line
