// The kernel that stand_in_client asks for, but with memory from the GPU's own heap.
__global__ void fill(float* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = __nv_aligned_device_malloc(64, 64) != nullptr; // FILL
}
