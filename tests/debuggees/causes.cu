// Failures whose cause lies in an earlier launch, and launches that are worth saving. The argument chooses one.

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

constexpr int count = 1024;
constexpr int threads = 128;
constexpr int rowLength = 64;

template <typename T>
T* allocate(size_t elements) {
    T* buffer = nullptr;
    cudaMalloc(&buffer, elements * sizeof(T));
    cudaMemset(buffer, 0, elements * sizeof(T));
    return buffer;
}

template <typename T>
T* upload(const std::vector<T>& values) {
    T* buffer = allocate<T>(values.size());
    cudaMemcpy(buffer, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice); // UPLOAD
    return buffer;
}

__device__ int hashOf(int key, int rows) {
    int product = key * 40503; // OVERFLOW
    return product % rows;
}

__global__ void hashKeys(const int* keys, int* slots, int rows) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int slot = hashOf(keys[i], rows);
    slots[i] = slot; // HASHED
}

__global__ void mirror(const int* slots, int* mirrored) {
    __shared__ int tile[threads];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = slots[i]; // SHARED
    __syncthreads();
    mirrored[i] = tile[threads - 1 - threadIdx.x]; // MIRRORED
}

__global__ void gather(const float* table, const int* slots, float* sums) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int slot = slots[i];
    long start = unsigned(slot) * long(rowLength); // START
    float sum = 0;
    for (int column = 0; column < rowLength; ++column)
        sum += table[start + column]; // GATHER
    sums[i] = sum;
}

__global__ void insist(const int* slots) {
    int slot = slots[blockIdx.x * blockDim.x + threadIdx.x];
    assert(slot >= 0); // INSIST
}

__global__ void divide(const int* keys, float* shares) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float rest = keys[i] - 700;
    shares[i] = rest / rest; // DIVIDE
}

// The thread with a bad slot reads where the shared memory of a cluster's other blocks would be.
__global__ void spread(const int* slots, float* sums) {
    __shared__ float tile[threads];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = 1;
    __syncthreads();
    sums[i] = tile[unsigned(slots[i]) >> 8];
}

__global__ void idle() {}

struct Node {
    Node* next;
    float* values;
};

__device__ float factor = 2;
__constant__ float offsets[2];
__device__ int visits;

__global__ void walk(const Node* first, float* sums, int length) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = offsets[i % 2];
    for (const Node* node = first; node; node = node->next)
        sum += factor * node->values[i % length];
    sums[i] += sum; // WALKED
    atomicAdd(&visits, 1);
}

__global__ void stamp(long long* time) {
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(*time));
}

__global__ void scramble(unsigned* words, size_t size) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x) {
        unsigned word = (words[i] + unsigned(i)) * 2654435761U;
        word ^= word >> 15;
        words[i] = word * 2246822519U; // SCRAMBLED
    }
}

void fail(const std::string& mode) {
    constexpr int rows = 16;
    std::vector<int> keys(count);
    int* slots = allocate<int>(count);
    int* mirrored = allocate<int>(count);
    float* table = allocate<float>(size_t(rows) * rowLength);
    float* sums = allocate<float>(count);
    for (int step = 1; step <= 5; ++step) {
        for (int i = 0; i < count; ++i)
            keys[i] = step == 4 && i == 300 ? 100257 : i;
        const int* uploaded = upload(keys);
        if (mode == "nan")
            divide<<<count / threads, threads>>>(uploaded, sums);
        hashKeys<<<count / threads, threads>>>(uploaded, slots, rows);
        for (int pause = 0; mode == "distant" && pause < 600; ++pause)
            idle<<<1, 1>>>();
        mirror<<<count / threads, threads>>>(slots, mirrored);
        if (mode == "assert")
            insist<<<count / threads, threads>>>(mirrored);
        else if (mode == "shared")
            spread<<<count / threads, threads>>>(mirrored, sums);
        else if (mode != "nan")
            gather<<<count / threads, threads>>>(table, mirrored, sums);
    }
}

void walkList(bool inGraph) {
    Node* first = nullptr;
    for (int index = 1; index <= 3; ++index)
        first = upload(std::vector<Node>{{first, upload(std::vector<float>(threads, float(index)))}});
    const float wanted[] = {10, 20};
    const float three = 3;
    cudaMemcpyToSymbol(offsets, wanted, sizeof wanted);
    cudaMemcpyToSymbol(factor, &three, sizeof three);
    float* sums = allocate<float>(count);
    allocate<char>(256 << 20);
    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    cudaEvent_t event = nullptr;
    cudaEventCreate(&event);
    if (inGraph)
        cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    for (int round = 0; round < 3; ++round) {
        walk<<<count / threads, threads, 0, stream>>>(first, sums, threads);
        cudaEventRecordWithFlags(event, stream, inGraph ? cudaEventRecordExternal : cudaEventRecordDefault);
    }
    if (!inGraph)
        return;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t runnable = nullptr;
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&runnable, graph);
    cudaGraphLaunch(runnable, stream);
}

int main(int, char** arguments) {
    const std::string mode = arguments[1];
    if (mode == "list" || mode == "graph") {
        walkList(mode == "graph");
    } else if (mode == "time") {
        stamp<<<1, 1>>>(allocate<long long>(1));
    } else if (mode == "large") {
        const size_t size = size_t(atoi(arguments[2])) << 18;
        unsigned* words = allocate<unsigned>(size);
        for (int round = 0; round < 2; ++round)
            scramble<<<4096, 256>>>(words, size);
    } else {
        fail(mode);
    }
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
