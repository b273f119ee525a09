"""Launches kernels with NCCL's names on the stand-in driver, and hangs. The rank that is named leaves one out."""

import ctypes
import os
import subprocess
import sys
import time

driver = ctypes.CDLL("libcuda.so.1")
module = ctypes.c_void_p()


def launch(name):
    kernel = ctypes.c_void_p()
    driver.cuModuleGetFunction(ctypes.byref(kernel), module, name)
    argument = (ctypes.c_void_p * 2)(ctypes.cast(ctypes.CDLL(None).getpid, ctypes.c_void_p))
    parameter = (ctypes.c_void_p * 1)(ctypes.addressof(argument))
    driver.cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, None, parameter, None)


def wait():
    os.write(1, b"ready\n")
    time.sleep(100)  # WAIT


def main():
    driver.cuInit(0)
    with open(os.path.join(os.path.dirname(__file__), "launches.ptx"), "rb") as ptx:
        driver.cuModuleLoadData(ctypes.byref(module), ptx.read())
    subprocess.Popen(["sleep", "100"])
    for _ in range(3):
        launch(b"ncclDevKernel_AllReduce_Sum_f32_RING_LL")
    if os.environ["SLURM_PROCID"] == sys.argv[1]:
        wait()  # ASTRAY
    # The stand-in gives all kernels of a module one handle.
    with open(os.path.join(os.path.dirname(__file__), "launches.ptx"), "rb") as ptx:
        driver.cuModuleLoadData(ctypes.byref(module), ptx.read())
    launch(b"ncclDevKernel_Broadcast_RING_LL")
    wait()  # COLLECTIVE


main()
