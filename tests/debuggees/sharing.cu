// Two processes share a buffer. Usage: sharing handle|pool
// The child's kernel adds to its first half, while the parent fills the second half again and again.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <string>
#include <sys/wait.h>
#include <unistd.h>

constexpr int half = 256;
constexpr size_t halfSize = half * sizeof(int);

// Sent through a pipe.
struct Invitation {
    cudaIpcMemHandle_t handle;
    cudaMemPoolPtrExportData pooled;
    int poolDescriptor;
};

__global__ void addIndex(int* values) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] += i; // ADD
}

int runChild(bool usesPool) {
    Invitation invitation{};
    if (read(STDIN_FILENO, &invitation, sizeof invitation) != sizeof invitation)
        return 1;
    void* values = nullptr;
    if (usesPool) {
        cudaMemPool_t pool;
        void* descriptor = reinterpret_cast<void*>(intptr_t(invitation.poolDescriptor));
        cudaMemPoolImportFromShareableHandle(&pool, descriptor, cudaMemHandleTypePosixFileDescriptor, 0);
        const cudaMemAccessDesc access{{cudaMemLocationTypeDevice, 0}, cudaMemAccessFlagsProtReadWrite};
        cudaMemPoolSetAccess(pool, &access, 1);
        cudaMemPoolImportPointer(&values, pool, &invitation.pooled);
    } else {
        cudaIpcOpenMemHandle(&values, invitation.handle, cudaIpcMemLazyEnablePeerAccess);
    }
    addIndex<<<half / 32, 32>>>(static_cast<int*>(values));
    return cudaDeviceSynchronize();
}

int* exported(bool usesPool, Invitation& invitation) {
    int* values = nullptr;
    if (!usesPool) {
        cudaMalloc(&values, 2 * halfSize);
        cudaIpcGetMemHandle(&invitation.handle, values);
        return values;
    }
    cudaMemPool_t pool;
    const cudaMemPoolProps properties{
        cudaMemAllocationTypePinned, cudaMemHandleTypePosixFileDescriptor, {cudaMemLocationTypeDevice, 0}};
    cudaMemPoolCreate(&pool, &properties);
    cudaMallocAsync(&values, 2 * halfSize, pool, nullptr);
    cudaMemPoolExportToShareableHandle(&invitation.poolDescriptor, pool, cudaMemHandleTypePosixFileDescriptor, 0);
    fcntl(invitation.poolDescriptor, F_SETFD, 0);
    cudaMemPoolExportPointer(&invitation.pooled, values);
    return values;
}

int main(int argc, char** argv) {
    const bool usesPool = strcmp(argv[1], "pool") == 0;
    if (argc > 2)
        return runChild(usesPool);
    Invitation invitation{};
    int* values = exported(usesPool, invitation);
    cudaMemset(values, 0, 2 * halfSize);
    cudaDeviceSynchronize();
    int ends[2];
    if (pipe(ends) != 0 || write(ends[1], &invitation, sizeof invitation) != sizeof invitation)
        return 1;
    const pid_t child = fork();
    if (child == 0) {
        dup2(ends[0], STDIN_FILENO);
        execl(argv[0], argv[0], argv[1], "child", nullptr);
    }
    int status = 0;
    int lostFills = 0;
    for (unsigned char filling = 1; waitpid(child, &status, WNOHANG) == 0; ++filling) {
        unsigned char seen = 0;
        cudaMemset(values + half, filling, halfSize);
        usleep(2000);
        cudaMemcpy(&seen, values + half, 1, cudaMemcpyDeviceToHost);
        lostFills += seen != filling;
    }
    int last = 0;
    cudaMemcpy(&last, values + half - 1, sizeof last, cudaMemcpyDeviceToHost);
    printf("%s last=%d lost=%d status=%d\n", cudaGetErrorName(cudaGetLastError()), last, lostFills, status);
}
