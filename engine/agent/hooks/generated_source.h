#pragma once

#include "engine/agent/hooks/call.h"

// The hooks for NVRTC and NVVM. Their results are small numbers, as the driver's are.
namespace warplight::agent::hooks {

CUresult createProgram(Call call, void** program, const char* source, const char* name, int headerCount,
                       const char* const* headers, const char* const* headerNames);
CUresult compileProgram(Call call, void* program, int count, const char* const* options);
CUresult compileIr(Call call, void* program, int count, const char* const* options);

} // namespace warplight::agent::hooks
