# The parent never touches the GPU. The second of its two workers faults, and sees the error at a later call.
import multiprocessing
import sys

SOURCE = """extern "C" __global__ void fetch(const float *cache, const long long *slots, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    long long slot = slots[i];
    float value = cache[slot];
    out[i] = value + 1.0f;
}
"""


def work(rank):
    import cupy
    import numpy

    slots = numpy.arange(256, dtype=numpy.int64)
    if rank == 1:
        slots[137] = 1 << 36
    cache = cupy.asarray(numpy.ones(256, dtype=numpy.float32))
    out = cupy.empty(256, dtype=cupy.float32)
    cupy.RawKernel(SOURCE, "fetch")((2,), (128,), (cache, cupy.asarray(slots), out))  # LAUNCH
    print("rank", rank, "sum", out.get().sum(), flush=True)


if __name__ == "__main__":
    context = multiprocessing.get_context("spawn")
    workers = [context.Process(target=work, args=(rank,), daemon=True) for rank in range(2)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join(60)
    print("exit codes", [worker.exitcode for worker in workers])
    sys.exit(any(worker.exitcode != 0 for worker in workers))
