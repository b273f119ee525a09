#include <ATen/core/Tensor.h>
#include <torch/library.h>

template <typename T>
__global__ void doubleEach(T* values) {
    const T before = values[threadIdx.x];
    values[threadIdx.x] = 2 * before; // DOUBLE
}

at::Tensor twice(const at::Tensor& tensor) {
    doubleEach<<<1, tensor.size(0)>>>(tensor.data_ptr<float>());
    return tensor;
}

TORCH_LIBRARY(doubling, library) {
    library.def("twice", twice);
}
