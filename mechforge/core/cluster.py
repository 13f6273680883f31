"""Connecting to a Dask cluster, for `--scheduler`."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any, NamedTuple

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.version import __version__

CONNECT_SECONDS = 10
NO_CLUSTER = Code("no-cluster", "The Dask cluster given with `--scheduler` cannot be used.")


class Cluster(NamedTuple):
    """A cluster that is ready for work. `failures` are the errors by which it reports a dead worker."""

    executor: Executor
    threads: int
    failures: tuple[type[BaseException], ...]


def installed_version() -> str:
    """MechForge's version, as a worker reports it."""
    return __version__


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """The cluster whose scheduler is at the address. Its workers must have this version of MechForge."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        remedy = "install it with `pip install 'mechforge-tabletop[dask]'`"
        raise InputError(NO_CLUSTER("--scheduler needs Dask, which is not installed", help=remedy)) from None

    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        message = f"no Dask scheduler answers at {address}: {error}"
        remedy = "give the address that `dask scheduler` prints, such as tcp://HOST:8786"
        raise InputError(NO_CLUSTER(message, help=remedy)) from None
    with client:
        _check_workers(client, address)
        yield Cluster(
            executor=client.get_executor(pure=False),
            threads=sum(client.nthreads().values()),
            failures=(KilledWorker, CancelledError, OSError),
        )


def _check_workers(client: Any, address: str) -> None:
    """Raises InputError unless the cluster has workers, and all of them run this version."""
    remedy = f"start `dask worker {address}` on machines that have MechForge {__version__}"
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        versions = set(client.run(installed_version).values())
    except TimeoutError:
        raise InputError(NO_CLUSTER("the cluster has no workers", help=remedy)) from None
    except Exception as error:  # Dask hands back whatever a worker raised.
        raise InputError(NO_CLUSTER(f"a worker cannot run MechForge: {error}", help=remedy)) from None
    if versions != {__version__}:
        message = f"the workers have MechForge {', '.join(sorted(versions))}, so results could differ"
        raise InputError(NO_CLUSTER(message, help=remedy))
