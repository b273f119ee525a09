// Three kernels blur an image: one finds each pixel's neighbour, one keeps or drops it, one reads it.
// The third crashes, and the bug is in the first.
// Hint: at the crash, choose Why?

#include <cstdio>

constexpr unsigned side = 64;
constexpr unsigned count = side * side;

__global__ void findNeighbours(unsigned* neighbours) {
    unsigned pixel = blockIdx.x * side + threadIdx.x;
    unsigned above = pixel - side;
    neighbours[pixel] = above;
}

__global__ void keepEveryOther(const unsigned* neighbours, unsigned* sources) {
    unsigned pixel = blockIdx.x * side + threadIdx.x;
    unsigned source = pixel;
    if (pixel % 2 == 1)
        source = neighbours[pixel];
    sources[pixel] = source;
}

__global__ void blur(const float* image, const unsigned* sources, float* blurred) {
    unsigned pixel = blockIdx.x * side + threadIdx.x;
    unsigned source = sources[pixel];
    float other = image[source];
    blurred[pixel] = (image[pixel] + other) / 2;
}

int main() {
    float *image, *blurred;
    unsigned *neighbours, *sources;
    cudaMalloc(&image, count * sizeof(float));
    cudaMalloc(&blurred, count * sizeof(float));
    cudaMalloc(&neighbours, count * sizeof(unsigned));
    cudaMalloc(&sources, count * sizeof(unsigned));
    cudaMemset(image, 0, count * sizeof(float));

    findNeighbours<<<side, side>>>(neighbours);
    keepEveryOther<<<side, side>>>(neighbours, sources);
    blur<<<side, side>>>(image, sources, blurred);
    printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
}
