"""Under torchrun: each rank runs a kernel that is compiled with -G, on the first GPU."""

import os

import cupy

SOURCE = """extern "C" __global__ void mark(int* values, int rank) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int value = 1000 * rank + i;
    values[i] = value;
}"""

rank = int(os.environ["RANK"])
values = cupy.empty(256, dtype=cupy.int32)
cupy.RawKernel(SOURCE, "mark", options=("-G",))((2,), (128,), (values, cupy.int32(rank)))  # LAUNCH
print("last", values.get()[-1])
