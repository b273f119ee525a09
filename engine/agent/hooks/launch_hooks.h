#pragma once

#include "engine/agent/copies/triton.h"
#include "engine/agent/hooks/call.h"
#include "engine/agent/order/library_streams.h"
#include "engine/agent/process/mailbox.h"

#include <span>

// The hooks of the calls that launch kernels, and of those that wait for them.
namespace warplight::agent::hooks {

// `start` makes the program's own call, with the function that it is given.
template <typename Start>
CUresult launchWith(Call call, CUfunction function, const CUlaunchConfig& configuration, KernelArguments arguments,
                    Start start) {
    if (!mailbox())
        return start(function);
    CUstream stream = call.streamOf(configuration.hStream);
    Operation operation{
        Launch{kernelOf(function), LaunchShape::of(configuration), arguments, stream, function, hasEngine()}, stream,
        true};
    for (const CUlaunchAttribute& attribute : std::span(configuration.attrs, configuration.numAttrs))
        operation.as<Launch>()->options.take(attribute);
    if (mailbox()->describesTritonKernels)
        describeIfTriton(*operation.as<Launch>()->kernel, function);
    return perform(operation, [&] { return start(operation.as<Launch>()->function); });
}

template <typename... Rest>
CUresult launch(Call call, CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream, Rest... rest) {
    CUlaunchConfig configuration{gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream};
    // Only the cooperative call has no `extra`.
    static CUlaunchAttribute cooperative{.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE, .value = {.cooperative = 1}};
    configuration.attrs = &cooperative;
    configuration.numAttrs = sizeof...(Rest) == 1 ? 1 : 0;
    return launchWith(call, function, configuration, {rest...}, [&](CUfunction chosen) {
        return call(chosen, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream, rest...);
    });
}

inline CUresult launchEx(Call call, const CUlaunchConfig* given, CUfunction function, void** parameters, void** extra) {
    const auto start = [&](CUfunction chosen) { return call(given, chosen, parameters, extra); };
    return given ? launchWith(call, function, *given, {parameters, extra}, start) : start(function);
}

template <typename... Rest>
CUresult launchLegacy(Call call, CUfunction function, Rest... rest) {
    return call.as(LegacyLaunch{{function}}, function, rest...);
}

inline CUresult launchOnSeveralGpus(Call call, CUDA_LAUNCH_PARAMS* launches, unsigned count, unsigned flags) {
    LegacyLaunch all;
    for (unsigned index = 0; launches && index < count; ++index)
        all.functions.push_back(launches[index].function);
    return call.as(all, launches, count, flags);
}

template <typename... Rest>
CUresult createStream(Call call, CUstream* stream, Rest... rest) {
    return afterSuccess(call(stream, rest...), [&] { noteNewStream(*stream); });
}

using enum Ordering::Kind;

template <Ordering::Kind Kind, typename... Arguments>
CUresult order(Call call, Arguments... arguments) {
    return call.as(Ordering{Kind, argumentOfType<CUevent>(arguments...), !isAmong<CUstream, Arguments...>,
                            argumentOfType<CUcontext>(arguments...)},
                   arguments...);
}

} // namespace warplight::agent::hooks
