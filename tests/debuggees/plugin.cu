// Builds for the GPU with nvcc, and for the host alone with a C++ compiler.
#ifndef EDITION
#define EDITION 1
#endif

#ifdef __CUDACC__
__global__
#endif
    void
    work(int* out, int round) {
#ifdef __CUDACC__
    const int lane = threadIdx.x;
#else
    const int lane = 5;
#endif
    int edition = EDITION;
    int value = 3 * round + lane;
    out[lane] = value + edition - EDITION; // WORK
}

extern "C" int compute(int round) {
    int results[32] = {};
#ifdef __CUDACC__
    int* out;
    cudaMalloc(&out, sizeof results);
    work<<<1, 32>>>(out, round);
    cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
    cudaFree(out);
#else
    work(results, round);
#endif
    return results[5];
}
