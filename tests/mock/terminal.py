"""Runs a command at a terminal, as a person would: `terminal.py TYPED COMMAND...`."""

import contextlib
import os
import pty
import subprocess
import sys

keyboard, terminal = pty.openpty()
child = subprocess.Popen(sys.argv[2:], stdin=terminal, stdout=terminal, stderr=terminal)
os.close(terminal)
os.write(keyboard, sys.argv[1].encode())
with contextlib.suppress(OSError):  # How Linux reports that the other end has closed.
    while shown := os.read(keyboard, 65536):
        sys.stdout.buffer.write(shown)
sys.exit(child.wait())
