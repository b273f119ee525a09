// Graphs with each kind of node. "nodes KIND" launches one three times, and "nodes KIND fault" spoils an index.

#include <cstdio>
#include <string>

constexpr int count = 256;

struct Tally {
    int calls = 0;
    int otherCalls = 0;
};

__global__ void chooseSlots(int* slots, int spoiled) {
    int i = threadIdx.x;
    slots[i] = i == spoiled ? -900000000 : (i * 7) % count; // CHOSEN
}

__global__ void accumulate(const int* slots, const int* weights, int* totals) {
    int i = threadIdx.x;
    int slot = slots[i];
    int sum = totals[i];
    sum += weights[slot]; // WEIGHED
    sum += 1000;
    totals[i] = sum; // TOTAL
}

__global__ void countDown(int* rounds, cudaGraphConditionalHandle loop) {
    int left = (*rounds + 2) % 3;
    *rounds = left;
    cudaGraphSetConditional(loop, left > 0); // COUNTED
}

__global__ void awaitHost(const volatile int* isDone, cudaGraphConditionalHandle loop) {
    int goesOn = *isDone == 0;
    cudaGraphSetConditional(loop, goesOn); // AWAITED
}

__global__ void setCondition(cudaGraphConditionalHandle handle, unsigned value) {
    cudaGraphSetConditional(handle, value);
}

void countCall(void* counter) {
    ++*static_cast<int*>(counter);
}

cudaStream_t newStream() {
    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    return stream;
}

int* zeroed(int elements) {
    int* buffer = nullptr;
    cudaMalloc(&buffer, elements * sizeof(int));
    cudaMemset(buffer, 0, elements * sizeof(int));
    return buffer;
}

cudaGraph_t graphOf(cudaStream_t stream) {
    cudaStreamCaptureStatus status{};
    cudaGraph_t graph = nullptr;
    cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph);
    return graph;
}

// After what the stream has captured so far.
void addNode(cudaStream_t stream, cudaGraphNodeParams& parameters) {
    cudaStreamCaptureStatus status{};
    cudaGraph_t graph = nullptr;
    const cudaGraphNode_t* earlier = nullptr;
    size_t edges = 0;
    cudaGraphNode_t node = nullptr;
#if CUDART_VERSION >= 13000
    cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &earlier, nullptr, &edges);
    cudaGraphAddNode(&node, graph, earlier, nullptr, edges, &parameters);
    cudaStreamUpdateCaptureDependencies(stream, &node, nullptr, 1, cudaStreamSetCaptureDependencies);
#else
    cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &earlier, &edges);
    cudaGraphAddNode(&node, graph, earlier, edges, &parameters);
    cudaStreamUpdateCaptureDependencies(stream, &node, 1, cudaStreamSetCaptureDependencies);
#endif
}

cudaGraph_t* addConditional(cudaStream_t stream, cudaGraphConditionalHandle handle, cudaGraphConditionalNodeType type,
                            unsigned bodies) {
    cudaGraphNodeParams parameters{cudaGraphNodeTypeConditional};
    parameters.conditional = {handle, type, bodies};
    addNode(stream, parameters);
    return parameters.conditional.phGraph_out;
}

template <typename Fill>
void capture(cudaGraph_t graph, Fill fill) {
    cudaStream_t stream = newStream();
    cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, cudaStreamCaptureModeRelaxed);
    fill(stream);
    cudaStreamEndCapture(stream, &graph);
}

template <typename Fill>
cudaGraph_t captured(Fill fill) {
    cudaGraph_t graph = nullptr;
    cudaGraphCreate(&graph, 0);
    capture(graph, fill);
    return graph;
}

struct Program {
    std::string kind;
    int spoiled = -1;
    int* weights = zeroed(count);
    int* totals = zeroed(count);
    int* slots = zeroed(count);
    int* rounds = zeroed(1);
    Tally tally;

    bool has(const char* part) const { return kind == part || kind == "all"; }

    void addInChild(cudaStream_t stream, const int* chosen) {
        const auto add = [&](cudaStream_t inner) { accumulate<<<1, count, 0, inner>>>(chosen, weights, totals); };
        if (!has("child"))
            return add(stream);
        cudaGraphNodeParams child{cudaGraphNodeTypeGraph};
        child.graph.graph = captured(add);
        addNode(stream, child);
    }

    void addInLoop(cudaStream_t stream, const int* chosen) {
        if (!has("loop"))
            return addInChild(stream, chosen);
        cudaGraphConditionalHandle loop = 0;
        cudaGraphConditionalHandleCreate(&loop, graphOf(stream), 1, cudaGraphCondAssignDefault);
        capture(addConditional(stream, loop, cudaGraphCondTypeWhile, 1)[0], [&](cudaStream_t inner) {
            countDown<<<1, 1, 0, inner>>>(rounds, loop);
            addInChild(inner, chosen);
        });
    }

    // The condition is set well before the node that it is for.
    void addChoice(cudaStream_t stream, cudaGraphConditionalHandle choice) {
#if CUDART_VERSION >= 12080
        cudaGraph_t* bodies = addConditional(stream, choice, cudaGraphCondTypeSwitch, 3);
        for (int body = 0; body < 3; ++body)
            capture(bodies[body], [&](cudaStream_t inner) { cudaMemsetAsync(totals + body, 0, sizeof(int), inner); });
#endif
    }

    void addAll(cudaStream_t stream, int* calls) {
        cudaGraphConditionalHandle choice = 0;
        if (has("switch")) {
            cudaGraphConditionalHandleCreate(&choice, graphOf(stream), 0, cudaGraphCondAssignDefault);
            setCondition<<<1, 1, 0, stream>>>(choice, 2);
        }
        int* chosen = slots;
        if (has("memory") || kind == "kept") {
            cudaMallocAsync(&chosen, count * sizeof(int), stream);
            cudaMemsetAsync(chosen, 0, count * sizeof(int), stream);
        }
        chooseSlots<<<1, count, 0, stream>>>(chosen, spoiled);
        if (has("host") || kind == "updated")
            cudaLaunchHostFunc(stream, countCall, calls);
        addInLoop(stream, chosen);
        if (has("switch"))
            addChoice(stream, choice);
        if (chosen != slots)
            cudaMemcpyAsync(slots, chosen, count * sizeof(int), cudaMemcpyDeviceToDevice, stream);
        if (has("memory"))
            cudaFreeAsync(chosen, stream);
    }
};

int sumOf(const int* buffer) {
    int values[count] = {};
    cudaMemcpy(values, buffer, sizeof values, cudaMemcpyDeviceToHost);
    int sum = 0;
    for (int i = 0; i < count; ++i)
        sum += values[i] * (i % 5 + 1);
    return sum;
}

int loopUntilTheHostIsDone() {
    int* isDone = nullptr;
    cudaMallocHost(&isDone, sizeof(int));
    *isDone = 0;
    cudaGraph_t graph = captured([&](cudaStream_t stream) {
        cudaGraphConditionalHandle loop = 0;
        cudaGraphConditionalHandleCreate(&loop, graphOf(stream), 1, cudaGraphCondAssignDefault);
        capture(addConditional(stream, loop, cudaGraphCondTypeWhile, 1)[0],
                [&](cudaStream_t inner) { awaitHost<<<1, 1, 0, inner>>>(isDone, loop); });
    });
    cudaGraphExec_t runnable = nullptr;
    cudaGraphInstantiate(&runnable, graph);
    cudaGraphLaunch(runnable, newStream());
    *isDone = 1;
    return cudaDeviceSynchronize();
}

// The flag is the GPU's own memory, and the work before the loop has to be done once in each launch.
int loopUntilAFlagIsCopied() {
    Program program{"plain"};
    int* isDone = zeroed(1);
    cudaGraph_t graph = captured([&](cudaStream_t stream) {
        program.addInChild(stream, program.slots);
        cudaLaunchHostFunc(stream, countCall, &program.tally.calls);
        cudaGraphConditionalHandle loop = 0;
        cudaGraphConditionalHandleCreate(&loop, graphOf(stream), 1, cudaGraphCondAssignDefault);
        capture(addConditional(stream, loop, cudaGraphCondTypeWhile, 1)[0],
                [&](cudaStream_t inner) { awaitHost<<<1, 1, 0, inner>>>(isDone, loop); });
        program.addInChild(stream, program.slots);
    });
    cudaGraphExec_t runnable = nullptr;
    cudaGraphInstantiate(&runnable, graph);
    cudaStream_t work = newStream();
    cudaStream_t messages = newStream();
    int* one = nullptr;
    cudaMallocHost(&one, sizeof(int));
    *one = 1;
    for (int launch = 0; launch < 2; ++launch) {
        cudaMemset(isDone, 0, sizeof(int));
        cudaDeviceSynchronize();
        cudaGraphLaunch(runnable, work);
        cudaMemcpyAsync(isDone, one, sizeof(int), cudaMemcpyHostToDevice, messages);
        cudaDeviceSynchronize();
    }
    printf("RESULT %d %d\n", sumOf(program.totals), program.tally.calls);
    return cudaGetLastError();
}

int main(int argumentCount, char** arguments) {
    if (std::string(arguments[1]) == "waiting")
        return loopUntilTheHostIsDone();
    if (std::string(arguments[1]) == "flag")
        return loopUntilAFlagIsCopied();
    Program program{arguments[1], argumentCount > 2 ? 77 : -1};
    int weights[count];
    for (int i = 0; i < count; ++i)
        weights[i] = i;
    cudaMemcpy(program.weights, weights, sizeof weights, cudaMemcpyHostToDevice);
    const auto graphThatCounts = [&](int* calls) {
        return captured([&](cudaStream_t stream) { program.addAll(stream, calls); });
    };
    cudaGraph_t graph = graphThatCounts(&program.tally.calls);
    cudaGraphExec_t runnable = nullptr;
    cudaGraphInstantiate(&runnable, graph, program.kind == "kept" ? cudaGraphInstantiateFlagAutoFreeOnLaunch : 0);
    cudaGraphDestroy(graph);
    cudaGraphExecUpdateResultInfo update{};
    if (program.kind == "updated")
        cudaGraphExecUpdate(runnable, graphThatCounts(&program.tally.otherCalls), &update);
    cudaStream_t stream = newStream();
    for (int launch = 0; launch < 3; ++launch)
        cudaGraphLaunch(runnable, stream);
    cudaStreamSynchronize(stream);
    const int totals = sumOf(program.totals);
    const int slots = sumOf(program.slots);
    printf("RESULT %s %d %d %d %d\n", cudaGetErrorName(cudaGetLastError()), totals, slots, program.tally.calls,
           program.tally.otherCalls);
}
