// Launches graphs on the stand-in driver, and prints how many kernels have run. Usage: graph_client PTX MODE
#include <cstdio>
#include <cuda.h>
#include <fstream>
#include <string>

extern "C" const char* standInLog();

CUfunction kernel = nullptr;
int runs = 0;

void count() {
    ++runs;
}
void* argument[2] = {reinterpret_cast<void*>(&count)};
void* work = argument;

CUDA_KERNEL_NODE_PARAMS nodeOf(unsigned blocks) {
    return {kernel, blocks, 1, 1, 256, 1, 1, 0, &work};
}

int main(int, char** argv) {
    std::ifstream file(argv[1]);
    const std::string ptx(std::istreambuf_iterator<char>(file), {});
    const std::string mode = argv[2];
    CUmodule module = nullptr;
    cuModuleLoadData(&module, mode == "release" ? "" : ptx.c_str());
    cuModuleGetFunction(&kernel, module, "_Z4fillPf");

    CUgraph graph = nullptr;
    cuStreamBeginCapture(nullptr, CU_STREAM_CAPTURE_MODE_GLOBAL);
    cuLaunchKernel(kernel, 4, 1, 1, 256, 1, 1, 0, nullptr, &work, nullptr); // FIRST
    cuLaunchKernel(kernel, 2, 1, 1, 256, 1, 1, 0, nullptr, &work, nullptr); // SECOND
    cuStreamEndCapture(nullptr, &graph);
    CUgraphNode nodes[3] = {};
    size_t size = 2;
    cuGraphGetNodes(graph, nodes, &size);
    const CUDA_KERNEL_NODE_PARAMS wider = nodeOf(9);
    if (mode == "added")
        cuGraphAddKernelNode(&nodes[2], graph, nullptr, 0, &wider);

    CUgraphExec executable = nullptr;
    cuGraphInstantiateWithFlags(&executable, graph, mode == "device" ? CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH : 0);
    cuGraphLaunch(executable, nullptr); // EARLY
    cuStreamSynchronize(nullptr);
    cuGraphExecKernelNodeSetParams(executable, nodes[1], &wider);
    cuGraphDestroy(graph);
    cuGraphLaunch(executable, nullptr); // LATE
    cuStreamSynchronize(nullptr);
    printf("%s %d", standInLog(), runs);
}
