"""Runs a CuPy kernel that was never a file. Usage: raw_kernel.py ROUNDS [OPTION...]"""

import ctypes
import sys
import time

import cupy

SOURCE = """extern "C" __global__ void triple(int* values) {
    int i = threadIdx.x + 7;
    values[threadIdx.x] = 3 * i;
}"""

ctypes.CDLL(None).prctl(0x59616D61, ctypes.c_long(-1))
kernel = cupy.RawKernel(SOURCE, "triple", options=tuple(sys.argv[2:]))
values = cupy.empty(32, dtype=cupy.int32)
for _ in range(int(sys.argv[1])):
    kernel((1,), (32,), (values,))
    print("right" if values.get()[5] == 36 else "wrong", flush=True)
    time.sleep(0.1)
