// What nvcc's debug information lacks: template parameters and constants.
#include "constants.cuh"

constexpr int tile = 16, area = tile * tile;
#ifdef WIDE
constexpr int either = 8;
#else
constexpr int either = 4;
#endif
/* constexpr int tile = 1;
 */
namespace inner {
const unsigned tile = 3;
}
constexpr int shadowed = 5;

template <int K, typename... Rest>
struct Stage {
    __device__ int next(int at) {
        return at * stages + K; // METHOD
    }

private:
    static constexpr int stages = K + 1;
};

template <typename T, int D, bool isCausal = (1 > 0)>
__global__ void __launch_bounds__(128) attend(const T* q, T* out, int shadowed) {
    constexpr int half = D / 2;
    static constexpr auto bytes = D * sizeof(T);
    const int row = threadIdx.x;
    out[row] = q[row * D + half + area + inner::tile + either + bytes] * limits::epsilon + isCausal; // ATTEND
    constexpr int later = 1;
    out[0] += Stage<4>().next(shadowed + later);
}

template __global__ void attend<float, 64, true>(const float*, float*, int);
