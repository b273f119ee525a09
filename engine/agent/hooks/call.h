#pragma once

#include "engine/agent/operations/operation.h"

#include <tuple>

// In all hooks, `Rest` and `Arguments` are passed on as they are.
namespace warplight::agent::hooks {

// Any argument that is passed in an integer register.
using Word = uintptr_t;

template <typename Wanted, typename... Arguments>
constexpr bool isAmong = (std::is_same_v<Wanted, Arguments> || ...);

// Null if there is none of that type.
template <typename Wanted, typename... Arguments>
Wanted argumentOfType([[maybe_unused]] Arguments... arguments) {
    if constexpr (isAmong<Wanted, Arguments...>)
        return std::get<Wanted>(std::tuple(arguments...));
    return nullptr;
}

// Each hook gets the real function, and whether stream 0 means the calling thread's own.
struct Call {
    void* real;
    bool perThread;

    template <typename... Arguments>
    CUresult operator()(Arguments... arguments) const {
        return real ? returning<CUresult>(arguments...) : CUDA_ERROR_NOT_INITIALIZED;
    }
    template <typename Result, typename... Arguments>
    Result returning(Arguments... arguments) const {
        return reinterpret_cast<Result (*)(Arguments...)>(real)(arguments...);
    }
    CUstream streamOf(CUstream stream) const { return !stream && perThread ? CU_STREAM_PER_THREAD : stream; }

    // In the stream that is among these arguments, if one is.
    template <typename Details, typename... Arguments>
    Operation operationOf(Details details, Arguments... arguments) const {
        return {std::move(details), streamOf(argumentOfType<CUstream>(arguments...)), isAmong<CUstream, Arguments...>};
    }
    // For an operation whose arguments no observer changes.
    template <typename Details, typename... Arguments>
    CUresult as(Details details, Arguments... arguments) const {
        Operation operation = operationOf(std::move(details), arguments...);
        const auto driver = [&] { return (*this)(arguments...); };
        return perform(operation, std::cref(driver));
    }
};

template <typename Work>
CUresult afterSuccess(CUresult status, Work work) {
    if (status == CUDA_SUCCESS)
        work();
    return status;
}

} // namespace warplight::agent::hooks
