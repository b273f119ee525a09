// Programs to compare. "chain SEED" is a random chain of kernels, in which $CHANGE=STEP,ELEMENT alters one result.

#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <unistd.h>
#include <vector>

constexpr int threads = 128;

template <typename T>
T* allocate(size_t elements) {
    T* buffer = nullptr;
    cudaMalloc(&buffer, elements * sizeof(T));
    return buffer;
}

__global__ void blend(const float* from, float* to, int count, int shift, int changed) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    float value = 0.5f * from[i] + 0.25f * from[(i + shift) % count] + 1;
    to[i] = i == changed ? value * 2 : value; // BLEND
}

__global__ void keepPointers(const float** table, const float* buffer) {
    table[threadIdx.x] = buffer + threadIdx.x;
}

__global__ void addUp(const float* values, float* total) {
    atomicAdd(total + threadIdx.x % 4, values[blockIdx.x * blockDim.x + threadIdx.x]);
}

void chain(unsigned seed) {
    std::mt19937 random(seed);
    int changedStep = -1;
    int changedElement = -1;
    if (const char* change = getenv("CHANGE"))
        sscanf(change, "%d,%d", &changedStep, &changedElement);
    const int count = 1000 + int(random() % 100000);
    std::vector<float> values(count);
    for (float& value : values)
        value = float(random() % 1000) + (changedStep == 0 ? 1 : 0);
    // Their ends are never written.
    float* buffers[] = {allocate<float>(count + 99), allocate<float>(count + 99), allocate<float>(count + 99)};
    cudaMemcpy(buffers[0], values.data(), count * sizeof(float), cudaMemcpyHostToDevice); // UPLOAD
    keepPointers<<<1, 32>>>(allocate<const float*>(32), buffers[0]);
    int from = 0;
    for (int step = 1; step <= 20; ++step) {
        const int to = (from + 1 + int(random() % 2)) % 3;
        blend<<<count / threads + 1, threads>>>(buffers[from], buffers[to], count, int(random() % count),
                                                step == changedStep ? changedElement : -1);
        from = to;
    }
    cudaMemcpy(values.data(), buffers[from], count * sizeof(float), cudaMemcpyDeviceToHost);
}

// The second stream does not wait for the first, whose kernel is nearly always done in time.
void race() {
    float* buffers[] = {allocate<float>(threads), allocate<float>(threads), allocate<float>(threads)};
    std::vector<float> values(threads);
    cudaStream_t streams[2];
    for (cudaStream_t& stream : streams)
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    for (float* buffer : buffers)
        cudaMemset(buffer, 0, threads * sizeof(float));
    cudaDeviceSynchronize();
    for (int step = 0; step < 12; ++step) {
        blend<<<1, threads, 0, streams[0]>>>(buffers[0], buffers[1], threads, 1, step);
        usleep(500);
        blend<<<1, threads, 0, streams[1]>>>(buffers[1], buffers[2], threads, 1, -1);
        cudaDeviceSynchronize();
        cudaMemcpy(values.data(), buffers[2], threads * sizeof(float), cudaMemcpyDeviceToHost);
    }
}

int main(int, char** arguments) {
    const std::string mode = arguments[1];
    constexpr int count = 1 << 20;
    if (mode == "chain") {
        chain(unsigned(atoi(arguments[2])));
    } else if (mode == "race") {
        race();
    } else if (mode == "unwritten") {
        blend<<<1, threads>>>(allocate<float>(threads), allocate<float>(threads), threads, 1, -1);
    } else {
        std::vector<float> values(count);
        for (int i = 0; i < count; ++i)
            values[i] = 1 + float(i % 977) / 31;
        float* uploaded = allocate<float>(count);
        float* total = allocate<float>(4);
        cudaMemcpy(uploaded, values.data(), count * sizeof(float), cudaMemcpyHostToDevice);
        cudaMemset(total, 0, 4 * sizeof(float));
        addUp<<<count / threads / 8, threads>>>(uploaded, total);
    }
    return cudaDeviceSynchronize();
}
