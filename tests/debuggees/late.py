"""Says whether a debugger is there, before and after a line, and then waits if it is told to."""

import sys
import time


def say_who_is_there():
    with open("/proc/self/status") as status:
        print("alone" if "TracerPid:\t0\n" in status.read() else "debugged", flush=True)


def unused():
    return 0  # UNREACHED


say_who_is_there()
answer = 42
print(answer)  # REACHED
if "raises" in sys.argv:
    raise ValueError("no")  # RAISE
while "waits" in sys.argv:
    say_who_is_there()  # WAIT
    time.sleep(0.05)
