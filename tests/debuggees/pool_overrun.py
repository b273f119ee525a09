"""Overruns a CuPy array by so little that its memory pool would hide it."""

import cupy

SOURCE = """extern "C" __global__ void fill(int* values) {
    values[threadIdx.x] = 1;
}"""

values = cupy.empty(100, dtype=cupy.int32)
cupy.RawKernel(SOURCE, "fill")((1,), (101,), (values,))
cupy.cuda.Device().synchronize()
