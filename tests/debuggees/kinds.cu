// Kernels of each kind that a copy must get right. Prints what they compute. Usage: kinds MODE [BLOCKS]
#include <cstdio>
#include <cstdlib>
#include <string>

__device__ int counter = 1;
__constant__ int bias = 10;

namespace inner {
__device__ int counter = 2;

__global__ void count(int* out) {
    int i = threadIdx.x;
    out[i] = counter + ::counter; // COUNT
}
} // namespace inner

__global__ void add(int* out, int amount) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    // BLANK
    out[i] += amount + bias; // ADD
}

struct Shape {
    __device__ virtual int corners() const { return 0; }
};
struct Square : Shape {
    __device__ int corners() const override { return 4; }
};

__global__ void build(Shape* shape) {
    int i = threadIdx.x;
    if (i == 0) // BUILD
        new (shape) Square;
}

__global__ void measure(const Shape* shape, int* out) {
    int i = threadIdx.x;
    out[i] = shape->corners(); // MEASURE
}

template <typename Work>
__global__ void each(Work work) {
    work(blockIdx.x * blockDim.x + threadIdx.x);
}

__global__ void halting(int* out) {
    int i = threadIdx.x;
    out[i] = i; // HALTING
    if (i == 3)
        __brkpt();
    out[i] += 1;
}

__global__ void stage(int* out) {
    extern __shared__ int cells[];
    int i = threadIdx.x;
    cells[i] = i; // STAGE
    unsigned blocksInCluster = 1;
#if __CUDA_ARCH__ >= 900
    asm("mov.u32 %0, %%cluster_nctarank;" : "=r"(blocksInCluster));
#endif
    out[i] = cells[i] + blocksInCluster;
}

void runLambda(int* out) {
    const int scale = 3;
    const auto work = [=] __device__(int i) {
        int scaled = i * scale;
        out[i] = scaled; // LAMBDA
    };
    each<<<2, 32>>>(work);
    each<<<2, 32>>>([=] __device__(int j) { out[j] += j; }); // ONE_LINE
}

void runStages(int* out) {
    constexpr int large = 60 << 10;
    stage<<<1, 32, large>>>(out);
    printf("%s ", cudaGetErrorName(cudaGetLastError()));
    cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, large);
    cudaFuncSetAttribute(stage, cudaFuncAttributeRequiredClusterWidth, 2);
    cudaFuncSetAttribute(stage, cudaFuncAttributeRequiredClusterHeight, 1);
    cudaFuncSetAttribute(stage, cudaFuncAttributeRequiredClusterDepth, 1);
    stage<<<2, 32, large>>>(out);
}

cudaGraph_t captureAdd(cudaStream_t stream, int blocks, int* out, int amount) {
    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    add<<<blocks, 256, 0, stream>>>(out, amount);
    cudaStreamEndCapture(stream, &graph);
    return graph;
}

// Its launches add 1, 1, 2, 3 and 4.
void runGraphs(cudaStream_t stream, int blocks, int* out) {
    cudaGraphExec_t captured;
    cudaGraph_t graph = captureAdd(stream, blocks, out, 1);
    cudaGraphInstantiate(&captured, graph);
    cudaGraphDestroy(graph);
    cudaGraphLaunch(captured, stream);
    cudaStreamSynchronize(stream);
    cudaGraphLaunch(captured, stream); // INSTANTIATED
    cudaStreamSynchronize(stream);
    cudaGraphExecUpdateResultInfo result;
    cudaGraphExecUpdate(captured, captureAdd(stream, blocks, out, 2), &result);
    cudaGraphLaunch(captured, stream);
    cudaStreamSynchronize(stream);
    cudaGraphExecDestroy(captured);

    int amount = 0;
    void* arguments[] = {&out, &amount};
    const cudaKernelNodeParams parameters{reinterpret_cast<void*>(add), dim3(blocks), dim3(256), 0, arguments};
    cudaGraphNode_t node;
    cudaGraphExec_t built;
    cudaGraphCreate(&graph, 0);
    cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
    cudaGraphInstantiate(&built, graph);
    amount = 3;
    cudaGraphExecKernelNodeSetParams(built, node, &parameters);
    cudaGraphLaunch(built, stream);
    cudaStreamSynchronize(stream);

    cudaGraph_t parent;
    cudaGraphExec_t nested;
    cudaGraphCreate(&parent, 0);
    cudaGraphAddChildGraphNode(&node, parent, nullptr, 0, captureAdd(stream, blocks, out, 4));
    cudaGraphInstantiate(&nested, parent);
    cudaGraphLaunch(nested, stream);
}

int main(int argc, char** argv) {
    const std::string mode = argv[1];
    const int blocks = argc > 2 ? atoi(argv[2]) : 2;
    int* out;
    Shape* shape;
    cudaStream_t streams[2];
    cudaMalloc(&out, blocks * 2 * 256 * sizeof(int));
    cudaMalloc(&shape, sizeof(Square));
    cudaMemset(out, 0, blocks * 2 * 256 * sizeof(int));
    cudaStreamCreate(&streams[0]);
    cudaStreamCreate(&streams[1]);
    if (mode == "namespace") // READY
        inner::count<<<1, 32>>>(out);
    if (mode == "virtual") {
        build<<<1, 32>>>(shape);
        measure<<<1, 32>>>(shape, out);
    }
    if (mode == "lambda")
        runLambda(out);
    if (mode == "brkpt")
        halting<<<1, 32>>>(out);
    if (mode == "attributes")
        runStages(out);
    if (mode == "graphs")
        runGraphs(streams[0], blocks, out);
    if (mode == "exported") {
        cudaIpcMemHandle_t handle;
        cudaIpcGetMemHandle(&handle, out);
    }
    if (mode == "add" || mode == "exported" || mode == "alternate")
        add<<<blocks, 256>>>(out, 1);
    if (mode == "alternate") {
        inner::count<<<1, 32>>>(out);
        add<<<blocks, 256>>>(out, 2);
    }
    for (int launch = 1; mode == "streams" && launch <= 6; ++launch)
        add<<<blocks, 256, 0, streams[launch % 2]>>>(out + launch % 2 * blocks * 256, launch);
    const cudaError_t status = cudaDeviceSynchronize();
    int sixth = 0;
    cudaMemcpy(&sixth, out + 5, sizeof sixth, cudaMemcpyDeviceToHost); // AFTER
    printf("%s %d\n", cudaGetErrorName(status), sixth);
}
