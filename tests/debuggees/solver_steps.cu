struct Settings {
    int count;
    float gain;
};

__constant__ float offset;
__device__ int calls;

#ifdef RELOCATABLE
__device__ float shift(float value);
#else
static __device__ float shift(float value) {
    return value + 1;
}
#endif

template <typename T, int Factor>
__global__ void step(T* values, Settings settings) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= settings.count)
        return;
    if (i == 0)
        ++calls;
    const T scaled = values[i] * settings.gain * Factor;
    values[i] = shift(scaled) + offset; // STEP
}

void relax(float* values, int count, float gain) {
    const float ten = 10;
    cudaMemcpyToSymbol(offset, &ten, sizeof ten);
    step<float, FACTOR><<<(count + 1023) / 1024, 1024>>>(values, {count, gain});
}
