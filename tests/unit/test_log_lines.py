import asyncio
import threading

from reenvio.runtime.logs import _Lines


async def test_another_thread_s_line_is_written_at_once_and_leaves_the_waiting_ones_alone(capsysbinary):
    lines = _Lines()
    lines.write(b"first")
    thread = threading.Thread(target=lines.write, args=[b"other"])
    thread.start()
    thread.join()
    assert capsysbinary.readouterr().out == b"other\n"
    lines.write(b"second")
    await asyncio.sleep(0)
    assert capsysbinary.readouterr().out == b"first\nsecond\n"
