// Three streams upload, blur and sum an image. The sum is nearly always right.
// Run with Checks stops in the thread that reads too early. A wait for `blurred` would end the race.
#include <cstdio>
#include <initializer_list>

constexpr int pixels = 1 << 20;
constexpr int threads = 256;

__global__ void blur(const float* image, float* smooth) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    smooth[i] = (image[i] + image[(i + 1) % pixels]) / 2;
}

__global__ void sum(const float* smooth, float* total) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float value = smooth[i];
    atomicAdd(total, value);
}

int main() {
    float *host, *image, *smooth, *total;
    cudaMallocHost(&host, pixels * sizeof(float));
    cudaMalloc(&image, pixels * sizeof(float));
    cudaMalloc(&smooth, pixels * sizeof(float));
    cudaMalloc(&total, sizeof(float));
    for (int i = 0; i < pixels; ++i)
        host[i] = 1;
    cudaStream_t uploading, blurring, summing;
    for (cudaStream_t* stream : {&uploading, &blurring, &summing})
        cudaStreamCreate(stream);
    cudaEvent_t uploaded, blurred;
    cudaEventCreate(&uploaded);
    cudaEventCreate(&blurred);

    cudaMemcpyAsync(image, host, pixels * sizeof(float), cudaMemcpyHostToDevice, uploading);
    cudaEventRecord(uploaded, uploading);
    cudaStreamWaitEvent(blurring, uploaded);
    blur<<<pixels / threads, threads, 0, blurring>>>(image, smooth);
    cudaEventRecord(blurred, blurring);
    cudaMemsetAsync(total, 0, sizeof(float), summing);
    sum<<<pixels / threads, threads, 0, summing>>>(smooth, total);

    float result = 0;
    cudaMemcpy(&result, total, sizeof(float), cudaMemcpyDeviceToHost);
    printf("The sum is %.0f, expected %d\n", result, pixels);
}
