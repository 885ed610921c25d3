"""The `cauter` command, in a fork of a process that has imported it. Imports are most of what a short command costs.

The documented commands, the git hooks and the agents still start the installed one, which shows a broken import.
"""

import atexit
import contextlib
import importlib
import json
import os
import pkgutil
import socket
import subprocess
import sys
import tempfile
import threading
import traceback

_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ", "TMPDIR")


class Server:
    def __init__(self):
        self.socket, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen([sys.executable, "-P", __file__], stdin=theirs)
        self.started_with = _read_at_start(os.environ)

    def close(self):
        self.socket.close()
        self.process.wait()

    def can_run(self, env):
        return _read_at_start(env) == self.started_with

    def run(self, argv, cwd, stdin, env):
        """Like `subprocess.run` with captured text."""
        ours, theirs = socket.socketpair()
        with ours, _text_file() as given, _text_file() as out, _text_file() as err:
            given.write(stdin)
            given.seek(0)
            with theirs:
                socket.send_fds(self.socket, [b"."], [each.fileno() for each in (theirs, given, out, err)])
            ours.sendall(json.dumps([argv, os.path.abspath(cwd), env], default=str).encode() + b"\n")
            status = int(ours.recv(16))
            out.seek(0)
            err.seek(0)
            return subprocess.CompletedProcess(argv, status, out.read(), err.read())


def _text_file():
    return tempfile.TemporaryFile("a+", errors="replace")


def _read_at_start(env):
    return {name: value for name, value in env.items() if name.startswith(_READ_AT_START)}


def _serve():
    from cauterule_packs import __main__, cli
    from cauterule_packs.rules.official import bundled_rules
    from cauterule_packs.shell.programs import table

    for module in pkgutil.iter_modules(cli.__path__, f"{cli.__name__}."):
        importlib.import_module(module.name)
    table("programs")  # these two would be parsed again for each test's new home
    bundled_rules()
    requests = socket.socket(fileno=os.dup(0))
    while descriptors := socket.recv_fds(requests, 1, 4)[1]:
        if not os.fork():
            requests.close()
            _answer(__main__.main, socket.socket(fileno=descriptors[0]), descriptors[1:])
        for each in descriptors:
            os.close(each)
        _reap()
    _reap()


def _reap():
    """Ignoring SIGCHLD would hide the commands' CPU time from whoever times the tests."""
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _answer(main, caller, streams):
    """It waits for a second fork, as the command may end by a signal."""
    argv, cwd, env = json.loads(caller.makefile().readline())
    if child := os.fork():
        caller.sendall(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        os._exit(0)
    caller.close()
    for number, each in enumerate(streams):
        os.dup2(each, number)
        os.close(each)
    os.environ.clear()
    os.environ.update(env)
    sys.argv, status = argv, 0
    try:
        os.chdir(cwd)
        main()
    except SystemExit as end:
        status = int(end.code or 0)
    except BaseException:
        traceback.print_exc()
        status = 1
    threading._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


if __name__ == "__main__":
    _serve()
