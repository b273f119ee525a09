#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace warplight::agent {

// One of NVIDIA's, such as cuBLAS. Their kernels have no PTX.
inline bool isMathLibrary(std::string_view path) {
    constexpr std::array names{"libcublas",   "libcudnn",    "libcufft",    "libcurand",
                               "libcusolver", "libcusparse", "libcutensor", "libnpp"};
    const std::string_view file = path.substr(path.rfind('/') + 1);
    return std::ranges::any_of(names, [file](const char* name) { return file.starts_with(name); });
}

// Such a library makes CUDA calls that fail in order to learn what the machine can do.
inline bool expectsFailedCalls(std::string_view path) {
    return isMathLibrary(path) || path.substr(path.rfind('/') + 1).starts_with("libnccl");
}

} // namespace warplight::agent
