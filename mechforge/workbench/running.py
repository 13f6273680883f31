"""Starting the workbench on a port of this computer, and stopping it."""

import errno
import gc
import os
import socket
import threading

import uvicorn

from mechforge.core.diagnostic import Code, InputError
from mechforge.workbench.bench import Bench
from mechforge.workbench.pages import compile_templates
from mechforge.workbench.server import make_app

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8325, 8345)
"""The same one is taken each time if it is free, since bookmarks and unsaved work belong to an address."""
SECONDS_FOR_THE_FIRST_PAGE = 0.5
SECONDS_TO_FINISH = 2
OBJECTS_BETWEEN_COLLECTIONS = 2000
"""The commands let far more pile up, which saves time in all, but would hold one edit in sixty up."""

PORT_REFUSED = Code("port-refused", "The workbench cannot listen on the port, most often because it is busy.")


def listen(port: int | None) -> socket.socket:
    """A socket on that port, or on the first of the usual ones that is free. Port 0 is any free one."""
    ports = USUAL_PORTS if port is None else [port]
    for number in ports:
        try:
            return socket.create_server((LOOPBACK, number))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            if error.errno == errno.EADDRINUSE:
                cause = "another program is using it, perhaps another workbench"
    remedy = "stop that program, or choose another with --port; --port 0 takes any free one"
    raise InputError(PORT_REFUSED(f"cannot listen on port {ports[0]}: {cause}", help=remedy))


def serve(bench: Bench, listener: socket.socket) -> None:
    """Answer requests until Ctrl-C, and then stop the jobs."""
    # An answer is sent in two pieces, and the second would otherwise wait 40 ms for the first's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    config = uvicorn.Config(
        make_app(bench),
        log_level="error",
        ws="none",
        lifespan="off",
        proxy_headers=False,
        timeout_graceful_shutdown=SECONDS_TO_FINISH,
    )
    getting_ready = threading.Timer(SECONDS_FOR_THE_FIRST_PAGE, _get_ready, [bench])
    getting_ready.start()
    try:
        uvicorn.Server(config).run([listener])
    finally:
        getting_ready.cancel()
        getting_ready.join()
        bench.jobs.close()


def _get_ready(bench: Bench) -> None:
    bench.get_ready()
    compile_templates()
