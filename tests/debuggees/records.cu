// Launches and allocations in a known order. Usage: records order|crash|tally, or records many|timed|waited COUNT
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unistd.h>

__global__ void stamp(int* out, int round) {
    out[threadIdx.x] = round; // STAMP
}

namespace shapes {
template <typename T>
__global__ void square(T* out) {
    out[threadIdx.x] *= out[threadIdx.x];
}
} // namespace shapes

__global__ void unused(int* out) {
    out[0] = 1; // UNUSED
}

__global__ void dwell(unsigned long long ns) {
    unsigned long long start, now;
    asm volatile("mov.u64 %0, %globaltimer;" : "=l"(start));
    do
        asm volatile("mov.u64 %0, %globaltimer;" : "=l"(now));
    while (now - start < ns);
}

struct Tally {
    int* counts;
    __device__ void operator()(int bin) const { atomicAdd(&counts[bin], 1); }
};

__global__ void tally(Tally count) {
    count(threadIdx.x == 19 ? 1 << 29 : threadIdx.x % 4);
}

void launchInOrder(int* out) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    for (int round = 1; round <= 6; ++round) {
        stamp<<<round, 32>>>(out, round); // LAUNCH STAMP
        printf("stamp ");
        if (round % 2 == 0) {
            shapes::square<<<1, dim3(8, 2), 16, stream>>>(out);
            printf("shapes::square<int> ");
        }
    }
    int host[32];
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
}

void allocateEachKind() {
    void *pitched, *ordered, *managed, *pinned;
    size_t pitch;
    cudaMallocPitch(&pitched, &pitch, 100, 10);
    cudaMallocAsync(&ordered, 3000, nullptr);
    cudaMallocManaged(&managed, 5000);
    cudaMallocHost(&pinned, 7000);
    cudaFreeAsync(ordered, nullptr); // FREE
}

int main(int argc, char** argv) {
    const std::string mode = argv[1];
    int* out;
    cudaMalloc(&out, 4096); // ALLOCATE
    cudaMemset(out, 0, 4096);
    if (mode == "order" || mode == "crash") {
        launchInOrder(out); // ORDER
        allocateEachKind();
        fflush(stdout); // DONE
    }
    if (mode == "crash") {
        usleep(400000);
        stamp<<<1, 1>>>(out, 7);
        abort();
    }
    if (mode == "tally")
        tally<<<1, 32>>>({out});
    if (argc < 3)
        return cudaDeviceSynchronize(), 0;
    dwell<<<1, 1>>>(0);
    cudaDeviceSynchronize();
    const auto start = std::chrono::steady_clock::now();
    for (int round = atoi(argv[2]); round > 0; --round) {
        dwell<<<1, 1>>>(mode == "many" ? 0 : 100000);
        if (mode == "waited")
            cudaDeviceSynchronize();
    }
    cudaDeviceSynchronize();
    printf("%f\n", std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    fflush(stdout);
    if (mode == "many")
        pause();
}
