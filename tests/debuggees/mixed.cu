// Module variables, templates and every kind of launch. Prints a checksum that any incoherence would change.
#include <cstdio>
#include <thread>

__constant__ int factors[2] = {1, 1};
__device__ int total = 5;
__managed__ int launches;

struct Settings {
    short unused;
    int round;
};

template <typename T>
__device__ T scaled(T value, const Settings& settings) {
    return value * factors[1] + settings.round; // SCALED
}

// `alias` points at `total`, so that a second copy of it would show.
template <typename T>
__global__ void accumulate(Settings settings, int* alias) {
    __shared__ int cells[2][32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    cells[1][threadIdx.x] = i;
    atomicAdd(i % 2 ? &total : alias, int(scaled(T(i), settings))); // ADD
    if (i == 0)
        ++launches;
}

int main() {
    int* alias;
    cudaGetSymbolAddress(reinterpret_cast<void**>(&alias), total);
    Settings settings{0, 1};
    void* arguments[] = {&settings, &alias};
    const auto finishRound = [&] {
        cudaDeviceSynchronize();
        ++settings.round;
        cudaMemcpyToSymbol(factors, &settings.round, sizeof(int), sizeof(int));
    };
    accumulate<int><<<4, 32>>>(settings, alias);
    finishRound();
    std::thread([&] { accumulate<float><<<4, 32, 0, cudaStreamPerThread>>>(settings, alias); }).join();
    finishRound();
    cudaLaunchConfig_t configuration{dim3(4), dim3(32)};
    cudaLaunchKernelEx(&configuration, accumulate<int>, settings, alias);
    finishRound();
    cudaLaunchCooperativeKernel(accumulate<int>, 4, 32, arguments);
    finishRound();
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
    accumulate<int><<<4, 32, 0, cudaStreamPerThread>>>(settings, alias);
    cudaStreamEndCapture(cudaStreamPerThread, &graph);
    cudaGraphInstantiate(&runnable, graph);
    cudaGraphLaunch(runnable, cudaStreamPerThread);
    finishRound();
    int sum = 0;
    cudaMemcpyFromSymbol(&sum, total, sizeof sum);
    printf("%s total=%d launches=%d\n", cudaGetErrorName(cudaGetLastError()), sum, launches);
    return 0;
}
