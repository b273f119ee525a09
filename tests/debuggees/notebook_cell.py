"""Runs a Numba kernel from text that is only in the line cache, as a notebook does."""

import linecache

CELL = """import numpy
numpy.row_stack = numpy.vstack; from numba import cuda  # Numba needs what NumPy 2.5 has dropped.
@cuda.jit(debug=True, opt=False)
def fill(values):
    i = cuda.threadIdx.x + 7
    values[i - 7] = 3 * i
fill[1, 32](cuda.device_array(32, numpy.int32))
cuda.synchronize()
"""
NAME = "/tmp/no-such-kernel/cell_1.py"

linecache.cache[NAME] = (len(CELL), None, CELL.splitlines(keepends=True), NAME)
exec(compile(CELL, NAME, "exec"), {"__name__": "__main__"})
