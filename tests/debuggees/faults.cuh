#pragma once

template <typename T>
__global__ void gather(const T* in, T* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    size_t from = i == 100 ? size_t(1) << 36 : i;
    T value = in[from]; // GATHER
    out[i] = value * value + 1;
}
