#pragma once

#include "engine/agent/driver/contexts.h"

#include <map>

namespace warplight::agent {

// A small kernel whose PTX is in the agent. It is loaded into each context at its first use there.
class EmbeddedKernel : NotCopyable {
public:
    EmbeddedKernel(const char* code, const char* symbol) : code_(code), symbol_(symbol) {}

    // In the current context. Null if the driver refuses it. The caller works as the agent.
    CUfunction function() {
        const std::lock_guard locked(lock_);
        CUfunction& function = byContext_[currentContextId()];
        if (function)
            return function;
        CUmodule module = nullptr;
        const CUresult status = DRIVER(cuModuleLoadData)(&module, code_);
        if (status == CUDA_SUCCESS)
            DRIVER(cuModuleGetFunction)(&function, module, symbol_);
        return function;
    }

private:
    const char* code_;
    const char* symbol_;
    std::mutex lock_;
    std::map<uint64_t, CUfunction> byContext_;
};

} // namespace warplight::agent
