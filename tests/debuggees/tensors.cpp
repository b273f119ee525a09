// Objects that lie in memory as PyTorch's tensors do.
#include <array>
#include <cstdint>
#include <numeric>

namespace c10 {

struct Counted {
    virtual ~Counted() = default;
    uint64_t references = 1;
};

struct Device {
    int8_t type = 0;
    int8_t index = -1;
};

struct StorageImpl : Counted {
    void* data = nullptr;
    std::array<void*, 2> deleter{};
    Device device;
};

struct TensorImpl : Counted {
    StorageImpl* storage = nullptr;
    std::array<void*, 4> others{};
    int64_t dimensions = 0;
    std::array<int64_t, 5> sizes{};
    std::array<int64_t, 5> strides{};
    int64_t offset = 0;
    int64_t count = 0;
    uint16_t dtype = 6;
    Device device;
    bool hasDevice = true;
    std::array<uint64_t, 6> flags{};
};

struct UndefinedTensorImpl : TensorImpl {};

} // namespace c10

namespace at {

struct Tensor {
    struct {
        c10::TensorImpl* target_;
    } impl_;
};

} // namespace at

void look(const at::Tensor& turned, at::Tensor miscounted, at::Tensor none) {
    turned.impl_.target_->references += miscounted.impl_.target_ != none.impl_.target_; // LOOK
}

int main() {
    std::array<float, 12> values{};
    std::iota(values.begin(), values.end(), 0.0F);
    c10::StorageImpl storage;
    storage.data = values.data();
    c10::TensorImpl turned;
    turned.storage = &storage;
    turned.dimensions = 2;
    turned.sizes = {3, 2};
    turned.strides = {1, 4};
    turned.offset = 5;
    turned.count = 6;
    c10::TensorImpl miscounted = turned;
    miscounted.count = 7;
    c10::UndefinedTensorImpl none;
    look({{&turned}}, {{&miscounted}}, {{&none}});
}
