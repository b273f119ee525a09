// What the kernels of plant_races.py are written with. These are macros, so that a finding names the kernel's own line.
#pragma once

#include <cooperative_groups.h>
#include <cstdio>
#include <cuda.h>
#include <cuda_fp16.h>
#include <vector>

#define SHARED(pointer) unsigned(__cvta_generic_to_shared(pointer))
#define COPY(to, from) asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(SHARED(to)), "l"(from) : "memory")
#define COMMIT() asm volatile("cp.async.commit_group;" ::: "memory")
#define WAIT_GROUP(pending) asm volatile("cp.async.wait_group " #pending ";" ::: "memory")
#define ARRIVE_AFTER_COPIES(barrier)                                                                                   \
    asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(SHARED(barrier)) : "memory")
#define INIT(barrier, count)                                                                                           \
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(SHARED(barrier)), "r"(count) : "memory")
#define ARRIVE(barrier) asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(SHARED(barrier)) : "memory")
#define EXPECT(barrier, bytes)                                                                                         \
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(SHARED(barrier)), "r"(bytes) : "memory")
// A kernel with a bug may wait in vain, and so has a `patience` in cycles.
#define WAIT(barrier, parity)                                                                                          \
    for (long long start = clock64(); patience == 0 || clock64() - start < patience;) {                                \
        unsigned isOver = 0;                                                                                           \
        asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"       \
                     : "=r"(isOver)                                                                                    \
                     : "r"(SHARED(barrier)), "r"(parity)                                                               \
                     : "memory");                                                                                      \
        if (isOver)                                                                                                    \
            break;                                                                                                     \
    }
#define PROXY_FENCE() asm volatile("fence.proxy.async;" ::: "memory")
#define BULK_LOAD(to, from, bytes, barrier)                                                                            \
    asm volatile(                                                                                                      \
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::"r"(SHARED(to)),   \
        "l"(from), "r"(bytes), "r"(SHARED(barrier))                                                                    \
        : "memory")
#define TENSOR_LOAD(to, row, barrier)                                                                                  \
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {0, %2}], "   \
                 "[%3];" ::"r"(SHARED(to)),                                                                            \
                 "l"(&maps.in), "r"(row), "r"(SHARED(barrier))                                                         \
                 : "memory")
#define TENSOR_STORE(from, row)                                                                                        \
    asm volatile("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {0, %1}], [%2];"                          \
                 "cp.async.bulk.commit_group;" ::"l"(&maps.out),                                                       \
                 "r"(row), "r"(SHARED(from))                                                                           \
                 : "memory")
#define WAIT_FOR_STORES() asm volatile("cp.async.bulk.wait_group 0;" ::: "memory")
#define BARRIER_SYNC(number, count) asm volatile("barrier.sync %0, %1;" ::"r"(number), "r"(count) : "memory")
#define BARRIER_ARRIVE(number, count) asm volatile("barrier.arrive %0, %1;" ::"r"(number), "r"(count) : "memory")
#define CLUSTER_SYNC() asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory")
#define GIVE_REGISTERS() asm volatile("setmaxnreg.dec.sync.aligned.u32 40;")
#define TAKE_REGISTERS() asm volatile("setmaxnreg.inc.sync.aligned.u32 88;")
// Without a swizzle: core matrices of 128 bytes, two for each eight rows.
#define DESCRIPTOR(matrix) ((SHARED(matrix) & 0x3ffff) >> 4 | 8ULL << 16 | 16ULL << 32)
#define PRODUCT(sums, a, b)                                                                                            \
    asm volatile("wgmma.fence.sync.aligned;"                                                                           \
                 "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %5, 1, 1, 1, 0, 0;"          \
                 "wgmma.commit_group.sync.aligned;"                                                                    \
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])                                          \
                 : "l"(DESCRIPTOR(a)), "l"(DESCRIPTOR(b))                                                              \
                 : "memory")
#define WAIT_FOR_PRODUCTS(sums, pending)                                                                               \
    asm volatile("wgmma.wait_group.sync.aligned " #pending ";"                                                         \
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])::"memory")
#define SET_FLAG(order, flag) asm volatile("st." #order ".gpu.u32 [%0], 1;" ::"l"(flag) : "memory")
#define AWAIT_FLAG(flag)                                                                                               \
    for (unsigned isSet = 0; !isSet;)                                                                                  \
    asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(isSet) : "l"(flag) : "memory")

// Each buffer is a matrix with rows of 64 floats, and a box has 4 of them.
constexpr int rowLength = 64;
constexpr int rowsInBox = 4;
constexpr int elements = 1 << 16;

struct Maps {
    CUtensorMap in;
    CUtensorMap out;
};

#define PARAMETERS const float *in, float *out, float *work, unsigned *flags, const __grid_constant__ Maps maps

enum class Form { Plain, Cooperative, InPlace, InGraph };

inline CUtensorMap mapOf(float* matrix) {
    const cuuint64_t extents[]{rowLength, elements / rowLength};
    const cuuint64_t strides[]{rowLength * sizeof(float)};
    const cuuint32_t box[]{rowLength, rowsInBox};
    const cuuint32_t steps[]{1, 1};
    CUtensorMap map{};
    cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2, matrix, extents, strides, box, steps,
                           CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_L2_PROMOTION_NONE,
                           CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    return map;
}

inline float* newBuffer(const std::vector<float>& values) {
    float* buffer = nullptr;
    cudaMalloc(&buffer, elements * sizeof(float));
    cudaMemcpy(buffer, values.data(), elements * sizeof(float), cudaMemcpyHostToDevice);
    return buffer;
}

// The graph runs more often than any budget for saving its launches allows.
inline void launchInGraph(void* kernel, int blocks, int threads, void** arguments) {
    const cudaKernelNodeParams parameters{kernel, dim3(blocks), dim3(threads), 0, arguments};
    cudaGraph_t graph = nullptr;
    cudaGraphNode_t node = nullptr;
    cudaGraphExec_t executable = nullptr;
    cudaGraphCreate(&graph, 0);
    cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
    cudaGraphInstantiate(&executable, graph);
    for (int round = 0; round < 20; ++round)
        cudaGraphLaunch(executable, nullptr);
}

// Prints a digest of the result.
inline void run(void* kernel, int blocks, int threads, Form form) {
    std::vector<float> values(elements);
    float* work = newBuffer(values);
    float* flags = newBuffer(values);
    float* out = newBuffer(values);
    for (int index = 0; index < elements; ++index)
        values[index] = float(index % 1021);
    float* in = newBuffer(values);
    if (form == Form::InPlace)
        out = in;
    Maps maps{mapOf(in), mapOf(out)};
    void* arguments[]{&in, &out, &work, &flags, &maps};
    if (form == Form::Cooperative)
        cudaLaunchCooperativeKernel(kernel, blocks, threads, arguments);
    else if (form == Form::InGraph)
        launchInGraph(kernel, blocks, threads, arguments);
    else
        cudaLaunchKernel(kernel, blocks, threads, arguments);
    std::vector<unsigned> words(elements);
    cudaMemcpy(words.data(), out, elements * sizeof(float), cudaMemcpyDeviceToHost);
    unsigned digest = 0;
    for (const unsigned word : words)
        digest = digest * 31 + word;
    printf("%08x %s\n", digest, cudaGetErrorName(cudaGetLastError()));
}
