// Goes wrong between kernels, or does right what looks wrong. Its argument names one of the functions below.
#include "tests/debuggees/random_streams.h"

#include <chrono>
#include <map>
#include <string>

constexpr int count = 8192;
constexpr int threads = 256;
constexpr size_t bytes = count * sizeof(float);

__global__ void produce(float* x, float value) {
    float settled = 0;
    for (int round = 0; round < 20000; ++round)
        settled = 0.5f * (settled + value);
    x[blockIdx.x * blockDim.x + threadIdx.x] = settled; // PRODUCE
}

__global__ void twice(const float* x, float* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i] = 2 * x[i]; // CONSUME
}

__global__ void fillEveryOther(float* x, int parity) {
    x[2 * (blockIdx.x * blockDim.x + threadIdx.x) + parity] = 3;
}

__global__ void addUp(const float* x, float* total) {
    atomicAdd(total, x[blockIdx.x * blockDim.x + threadIdx.x]);
}

__global__ void scatter(const int* places, float* x) {
    x[places[blockIdx.x * blockDim.x + threadIdx.x]] = 5; // SCATTER
}

__global__ void twiceLater(const float* x, float* y, bool readsFirst) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float early = 0;
    if (readsFirst)
        early = x[i]; // BEFORE WAIT
    cudaGridDependencySynchronize();
    y[i] = early + x[i];
}

__global__ void copySlice(int* to, int toSlice, const int* from, int fromSlice) {
    to[toSlice * blockDim.x + threadIdx.x] = from[fromSlice * blockDim.x + threadIdx.x] + 1;
}

struct Setting {
    Setting() {
        for (float** buffer : {&x, &y, &z}) {
            cudaMalloc(buffer, bytes); // ALLOCATE
            cudaMemset(*buffer, 0, bytes);
        }
        cudaMallocHost(&pinned, bytes);
        cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
        cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
        cudaEventCreate(&event);
        cudaDeviceSynchronize();
    }

    float* x;
    float* y;
    float* z;
    float* pinned;
    cudaStream_t first;
    cudaStream_t second;
    cudaEvent_t event;
};

void wrongStream(Setting& own) {
    produce<<<count / threads, threads, 0, own.first>>>(own.x, 7); // FIRST LAUNCH
    twice<<<count / threads, threads>>>(own.x, own.y);             // WRONG STREAM
}

void earlyRead(Setting& own) {
    produce<<<count / threads, threads, 0, own.first>>>(own.x, 7);
    cudaMemcpyAsync(own.pinned, own.x, sizeof(float), cudaMemcpyDeviceToHost, own.first);
    cudaMemcpyAsync(own.pinned, own.x, bytes, cudaMemcpyDeviceToHost, own.first); // DOWNLOAD
    const float early = *static_cast<volatile float*>(own.pinned);                // EARLY READ
    own.pinned[1] = early;
}

void earlyRefill(Setting& own) {
    for (int batch = 0; batch < 2; ++batch) {
        memset(own.pinned, batch, bytes);                                             // REFILL
        cudaMemcpyAsync(own.x, own.pinned, bytes, cudaMemcpyHostToDevice, own.first); // UPLOAD
    }
}

template <typename Work>
cudaGraphExec_t captured(Setting& own, Work work) {
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    cudaStreamBeginCapture(own.first, cudaStreamCaptureModeGlobal);
    work();
    cudaStreamEndCapture(own.first, &graph);
    cudaGraphInstantiate(&executable, graph);
    return executable;
}

void staleWorkspace(Setting& own) {
    produce<<<count / threads, threads, 0, own.first>>>(own.x, 7);
    cudaGraphExec_t graph = captured(own, [&] {
        twice<<<count / threads, threads, 0, own.first>>>(own.x, own.y); // CAPTURED
    });
    cudaGraphLaunch(graph, own.first);
    cudaFree(own.y); // FREE WORKSPACE
    cudaMalloc(&own.y, bytes);
    cudaGraphLaunch(graph, own.first);
}

void forkedGraph(Setting& own, bool joinsFirst) {
    const auto join = [&] {
        cudaEventRecord(own.event, own.second);
        cudaStreamWaitEvent(own.first, own.event);
    };
    cudaGraphExec_t graph = captured(own, [&] {
        cudaEventRecord(own.event, own.first);
        cudaStreamWaitEvent(own.second, own.event);
        produce<<<count / threads, threads, 0, own.second>>>(own.x, 7);
        cudaMemsetAsync(own.z, 0, bytes, own.first);
        if (joinsFirst)
            join();
        twice<<<count / threads, threads, 0, own.first>>>(own.x, own.y); // NODE
        join();
    });
    cudaGraphLaunch(graph, own.first);
    cudaGraphLaunch(graph, own.first);
}

void dependentLaunch(Setting& own, bool readsFirst) {
    cudaLaunchAttribute overlap{cudaLaunchAttributeProgrammaticStreamSerialization};
    overlap.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t configuration{count / threads, threads, 0, own.first, &overlap, 1};
    produce<<<count / threads, threads, 0, own.first>>>(own.x, 7);
    cudaLaunchKernelEx(&configuration, twiceLater, own.x, own.y, readsFirst);
}

void earlyFree(Setting& own) {
    float* scratch = nullptr;
    cudaMallocAsync(&scratch, bytes, own.first);
    cudaStreamSynchronize(own.first);
    produce<<<count / threads, threads, 0, own.second>>>(scratch, 7);
    cudaFreeAsync(scratch, own.first); // EARLY FREE
}

// The two launches write where their tables say.
void scatterTwice(Setting& own, int secondStart) {
    std::vector<int> places(2 * threads);
    for (int i = 0; i < 2 * threads; ++i)
        places[i] = i < threads ? i : secondStart + i - threads;
    cudaMemcpy(own.y, places.data(), threads * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemcpy(own.z, &places[threads], threads * sizeof(int), cudaMemcpyHostToDevice);
    scatter<<<1, threads, 0, own.first>>>(reinterpret_cast<int*>(own.y), own.x);
    scatter<<<1, threads, 0, own.second>>>(reinterpret_cast<int*>(own.z), own.x); // SECOND SCATTER
}

void overrun(Setting& own) {
    fillEveryOther<<<count / threads / 2, threads>>>(own.x, 2); // OVERRUN
}

void useAfterFree(Setting& own) {
    cudaFree(own.y);
    produce<<<count / threads, threads>>>(own.y, 1); // AFTER FREE
}

void right(Setting& own) {
    fillEveryOther<<<count / threads / 2, threads, 0, own.first>>>(own.x, 0);
    fillEveryOther<<<count / threads / 2, threads, 0, own.second>>>(own.x, 1);
    cudaDeviceSynchronize();
    twice<<<count / threads, threads, 0, own.first>>>(own.x, own.y);
    twice<<<count / threads, threads, 0, own.second>>>(own.x, own.z);
    cudaDeviceSynchronize();
    addUp<<<count / threads, threads, 0, own.first>>>(own.x, own.y);
    addUp<<<count / threads, threads, 0, own.second>>>(own.x, own.y);
    cudaDeviceSynchronize();
    for (int half = 0; half < 2; ++half) {
        cudaStream_t stream = half == 0 ? own.first : own.second;
        const int start = half * count / 2;
        twice<<<count / threads / 2, threads, 0, stream>>>(own.y + start, own.z + start);
        cudaMemcpyAsync(own.pinned + start, own.z + start, bytes / 2, cudaMemcpyDeviceToHost, stream);
    }
    cudaDeviceSynchronize();
    printf("%g\n", own.pinned[0]);
    for (const auto step : {forkedGraph, +[](Setting&again, bool) { dependentLaunch(again, false); }}) {
        step(own, true);
        cudaDeviceSynchronize();
    }
    scatterTwice(own, threads);
}

void timeLaunches(Setting& own) {
    constexpr int launches = 10000;
    twice<<<1, threads>>>(own.x, own.y);
    cudaDeviceSynchronize();
    const auto start = std::chrono::steady_clock::now();
    for (int launch = 0; launch < launches; ++launch)
        twice<<<1, threads>>>(own.x, own.y);
    cudaDeviceSynchronize();
    printf("%.2f us\n",
           std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / launches);
}

void randomPrograms(Setting& /*own*/) {
    random_streams::runPrograms(200, [](CUdeviceptr to, int toSlice, CUdeviceptr from, int fromSlice, CUstream stream) {
        constexpr int words = random_streams::sliceBytes / sizeof(int);
        copySlice<<<1, words, 0, stream>>>(reinterpret_cast<int*>(to), toSlice, reinterpret_cast<int*>(from),
                                           fromSlice);
    });
}

int main(int /*count*/, char** arguments) {
    const std::map<std::string, void (*)(Setting&)> modes{
        {"stream", wrongStream},
        {"read", earlyRead},
        {"refill", earlyRefill},
        {"workspace", staleWorkspace},
        {"nodes", [](Setting& own) { forkedGraph(own, false); }},
        {"dependent", [](Setting& own) { dependentLaunch(own, true); }},
        {"free", earlyFree},
        {"scatter", [](Setting& own) { scatterTwice(own, threads - 1); }},
        {"overrun", overrun},
        {"freed", useAfterFree},
        {"right", right},
        {"timed", timeLaunches},
        {"random", randomPrograms}};
    Setting own;
    modes.at(arguments[1])(own);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
