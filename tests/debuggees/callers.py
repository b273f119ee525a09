"""Calls compiled code. Usage: callers.py call|thread|sleep|fork|spawn|launch|spawn-launch|timed"""

import contextlib
import ctypes
import multiprocessing
import os
import sys
import threading
import time

FOLDER = os.path.dirname(os.path.abspath(__file__))


def größe(number):
    library = ctypes.CDLL(FOLDER + "/libworker.so")
    for step in range(300):
        number += step % 1

    return library.work(number)  # CALL


@contextlib.contextmanager
def around(action, argument):
    yield action(argument)  # AROUND


def launch(rounds):
    driver = ctypes.CDLL("libcuda.so.1")
    driver.cuInit(0)
    module, kernel, cell = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_void_p()
    with open(FOLDER + "/launches.ptx", "rb") as ptx:
        driver.cuModuleLoadData(ctypes.byref(module), ptx.read())
    driver.cuModuleGetFunction(ctypes.byref(kernel), module, b"_Z4fillPf")
    driver.cuMemAlloc_v2(ctypes.byref(cell), ctypes.c_size_t(4))  # ALLOCATE
    argument = (ctypes.c_void_p * 2)(ctypes.cast(ctypes.CDLL(None).getpid, ctypes.c_void_p))
    parameter = (ctypes.c_void_p * 1)(ctypes.addressof(argument))
    start = time.perf_counter()
    for _ in range(rounds):
        driver.cuLaunchKernel(kernel, 4, 1, 1, 256, 1, 1, 0, None, parameter, None)  # LAUNCH
        driver.cuStreamSynchronize(None)
    return (time.perf_counter() - start) / rounds


def nested(depth):
    return nested(depth - 1) if depth else launch(100_000)


def main(mode):
    if mode == "thread":
        threading.Thread(target=größe, args=(3,)).start()
    elif mode == "sleep":
        print("ready", flush=True)
        time.sleep(100)  # SLEEP
    elif mode == "timed":
        print(nested(30) * 1e6, end="")
    elif mode in ("call", "launch"):
        with around(größe if mode == "call" else launch, 1):  # WITH
            pass
    else:
        context = multiprocessing.get_context(mode.removesuffix("-launch"))
        for number in (1, 2):
            worker = context.Process(target=launch if "launch" in mode else größe, args=(number,))
            worker.start()
            worker.join()


if __name__ == "__main__":
    main(sys.argv[1])  # TOP
