"""A process for each lane of each open page. Ending the process is how work is stopped."""

import gc
import os
import signal
import subprocess
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue

from paperfoe.files.code_pages import CodePageGuessed

# Not `-m`, which would import from the working folder. That may be a stranger's pack.
START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
MOST_LANES = 12
"""Past this, the lane that has been idle longest makes way. Its page starts it again if it needs to."""
PROGRESS = b'{"progress"'
ENDED = b'{"fault": "Its process ended."}\n'


class Lane:
    def __init__(self) -> None:
        command = [sys.executable, "-c", START, *filter(None, sys.path)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.busy = threading.Lock()
        self.last_used = time.monotonic()

    def answers(self, message: bytes) -> Iterator[bytes]:
        """Each is a line of JSON. If nobody waits for the last, the work is stopped."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        with self.busy:
            self.last_used, is_answered = time.monotonic(), False
            try:
                with suppress(OSError):
                    requests.write(message + b"\n")
                    requests.flush()
                while (line := answers.readline()).startswith(PROGRESS):
                    yield line
                is_answered = line.endswith(b"\n")
                yield line if is_answered else ENDED
            finally:
                if not is_answered:
                    self.stop()

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()


class Lanes:
    """By the names that pages give them."""

    def __init__(self) -> None:
        self._lanes: dict[str, Lane] = {}
        self._lock = threading.Lock()

    def named(self, name: str) -> Lane:
        with self._lock:
            self._lanes = {known: lane for known, lane in self._lanes.items() if not lane.has_ended}
            if name not in self._lanes:
                if len(self._lanes) >= MOST_LANES:
                    min(self._lanes.values(), key=lambda lane: (lane.busy.locked(), lane.last_used)).stop()
                self._lanes[name] = Lane()
            return self._lanes[name]

    def stop(self, name: str) -> None:
        with self._lock:
            if lane := self._lanes.pop(name, None):
                lane.stop()

    def stop_all(self) -> None:
        for name in list(self._lanes):
            self.stop(name)


def serve() -> None:
    """The process's side. It ends when the server does, even in the middle of its work."""
    from paperfoe.studio.service import Service

    gc.set_threshold(50_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore", CodePageGuessed)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    requests = SimpleQueue[bytes]()

    def listen() -> None:
        for line in sys.stdin.buffer:
            requests.put(line)
        os._exit(0)

    def post(answer: str) -> None:
        answers.write(answer.encode() + b"\n")
        answers.flush()

    service = Service(post)
    threading.Thread(target=listen, daemon=True).start()
    while True:
        service.receive(requests.get().decode())
