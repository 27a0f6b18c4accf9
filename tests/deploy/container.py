"""Runs an image as a container engine would, but on this machine's network.

`buildah run` would not do: without an engine it gives no PID namespace and no read-only root.
"""

import shutil

import psutil

from reenvio.cli.local.process import Process

_ENTER = """
root=$1 access=$2
shift 2
mount --bind "$root" "$root"
mount -o "remount,bind,$access" "$root"
[ "$access" = rw ] || mount -t tmpfs tmp "$root/tmp"
mount -t proc proc "$root/proc"
mount -t tmpfs -o mode=755 dev "$root/dev"
for device in null urandom; do
  touch "$root/dev/$device"
  mount --bind "/dev/$device" "$root/dev/$device"
done
exec chroot "$root" "$@"
"""


class Container(Process):
    """Runs the image's entrypoint as PID 1, as the image's user, with only the image's environment and `env`."""

    def __init__(self, image, *arguments, log, env=None, user=None, entrypoint=None, read_only=True):
        uid, gid = (user or image.config["User"]).split(":")
        variables = [*image.config["Env"], *(f"{name}={value}" for name, value in (env or {}).items())]
        command = [
            *(shutil.which("unshare"), "--mount", "--pid", "--kill-child"),
            *("sh", "-ec", _ENTER, "enter", image.root, "ro" if read_only else "rw"),
            *("setpriv", "--reuid", uid, "--regid", gid, "--clear-groups", "--no-new-privs", "--pdeathsig", "keep"),
            *("env", "--ignore-environment", *variables),
            *(entrypoint or image.config["Entrypoint"]),
            *arguments,
        ]
        super().__init__(log.stem, command, log=log)

    @property
    def first_process(self):
        [process] = psutil.Process(self.pid).children()
        return process

    def send(self, number):
        self.first_process.send_signal(number)
