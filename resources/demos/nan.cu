// One of 16 million pixels comes out as NaN. Right-click "shade" on the last line of the kernel, choose Show Across
// Grid, and then Go to First NaN.
#include <cstdio>
#include <vector>

constexpr int size = 4096;

__global__ void ripples(float* image, float centreX, float centreY) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    float radius = hypotf(x - centreX, y - centreY) / 120;
    float shade = sinf(radius) / radius;
    image[y * size + x] = shade;
}

int main() {
    float* image;
    cudaMalloc(&image, sizeof(float) * size * size);
    ripples<<<dim3(size / 16, size / 16), dim3(16, 16)>>>(image, 2711, 1503);
    std::vector<float> pixels(size * size);
    cudaMemcpy(pixels.data(), image, sizeof(float) * size * size, cudaMemcpyDeviceToHost);
    double sum = 0;
    for (float pixel : pixels)
        sum += pixel;
    printf("mean brightness: %f\n", sum / pixels.size());
}
