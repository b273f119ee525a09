// What nvcc's debug information disguises: enumerators, base classes and references.
// tests/dumps/classes.cudacore.xz is a dump of this file, so its lines must not move.
#include <cstddef>

namespace paint {
enum class Edge : unsigned char { Clamp, Mirror };
enum Depth { Shallow = -1, Deep = 7 };

struct Empty {};
struct Size {
    int width;
    int height;
};
struct Framed : Empty, Size {
    Edge edge;
};
struct Ink {
    float amount;
};
struct Canvas : Ink, Framed {
    char label[16];
    __device__ float cover(int i) const {
        const float covered = amount * width + i;
        return covered; // INHERITED
    }
};
} // namespace paint

// These have the names and members of PyTorch's accessors.
template <typename T, size_t N>
struct TensorAccessorBase {
    T* data_;
    const int* strides_;
};
template <typename T, size_t N>
struct TensorAccessor : TensorAccessorBase<T, N> {};
template <typename T, size_t N>
struct GenericPackedTensorAccessorBase {
    T* data_;
    int strides_[N];
};
template <typename T, size_t N>
struct GenericPackedTensorAccessor : GenericPackedTensorAccessorBase<T, N> {};

__global__ void draw(paint::Canvas canvas, GenericPackedTensorAccessor<float, 2> table, const float* freed) {
    const int i = blockIdx.x * 32 + threadIdx.x;
    const paint::Edge edge = i == 37 ? paint::Edge::Mirror : paint::Edge::Clamp;
    const paint::Depth depth = i % 2 ? paint::Deep : paint::Shallow;
    const paint::Framed& framed = canvas;
    const paint::Canvas* pointer = &canvas;
    const TensorAccessor<float, 1> row{{table.data_ + blockIdx.x * table.strides_[0], table.strides_ + 1}};
    float& cell = row.data_[threadIdx.x * row.strides_[0]];
    const float& gone = freed[i];
    const float ink = canvas.cover(i); // DRAW
    cell += ink + int(edge) + depth + framed.height + pointer->width + row.strides_[0] + (i < 0 ? gone : 0);
}

int main() {
    float host[64], *cells, *freed;
    for (int i = 0; i < 64; ++i)
        host[i] = i;
    cudaMalloc(&cells, sizeof host);
    cudaMemcpy(cells, host, sizeof host, cudaMemcpyHostToDevice);
    cudaMalloc(&freed, 4 << 20);
    cudaFree(freed);
    // Transposed: table[block][thread] is cells[block + 2 * thread].
    draw<<<2, 32>>>({{0.5f}, {{}, {600, 800}, paint::Edge::Mirror}, "_ZN1a1bE"}, {{cells, {1, 2}}}, freed);
    cudaDeviceSynchronize();
}
