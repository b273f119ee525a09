"""Says whether a debugger is there, and then does what its argument names."""

import ctypes
import sys
import time


def say_who_is_there():
    with open("/proc/self/status") as status:
        print("alone" if "TracerPid:\t0\n" in status.read() else "debugged", flush=True)


def unused():
    return 0  # UNREACHED


driver = ctypes.CDLL("libcuda.so.1") if "driver" in sys.argv else None
say_who_is_there()
answer = 42
print(answer)  # REACHED
if driver:
    driver.cuInit(0)
    driver.cuDeviceGet(ctypes.byref(ctypes.c_int()), 99)
if "raises" in sys.argv:
    raise ValueError("no")  # RAISE
while "waits" in sys.argv:
    say_who_is_there()  # WAIT
    time.sleep(0.05)
