// The driver loads this library through CUDA_INJECTION64_PATH. It writes what CUPTI reports into the trace journal.
#include "engine/protocol/shared_memory.h"

#include <cupti.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <mutex>
#include <string>
#include <sys/file.h>
#include <thread>
#include <unistd.h>
#include <unordered_map>
#include <utility>

namespace warplight::agent {
namespace {

// The engine chooses the library, so that a machine without one gets a sentence and not a loader error.
void* cuptiFunction(const char* name) {
    static void* const library = dlopen(getenv(cuptiVariable), RTLD_NOW);
    return library ? dlsym(library, name) : nullptr;
}
#define WARPLIGHT_CUPTI(NAME) reinterpret_cast<decltype(&(NAME))>(cuptiFunction(#NAME))

struct Tracer {
    TraceJournal* journal = nullptr;
    std::mutex lock;
    Names names;
    std::unordered_map<uint32_t, TraceRecord*> untimed; // By correlation id.
    uint64_t finished = 0;
    std::mutex flushing;
    bool ended = false;

    Names::Entry& named(const char* name) { return names.entryOf(name ? name : "", journal->texts); }
    TraceRecord* add(const TraceRecord& record) {
        TraceRecord* slot = journal->count < journal->records.size() ? &journal->records[journal->count] : nullptr;
        if (slot)
            *slot = record;
        publish(journal->count, journal->count + 1);
        return slot;
    }
};

Tracer& tracer() {
    static auto* instance = new Tracer;
    return *instance;
}

uint64_t now() {
    static const auto timestamp = WARPLIGHT_CUPTI(cuptiGetTimestamp);
    uint64_t time = 0;
    timestamp(&time);
    return time;
}

// These are left off the timeline. Some that stay on it still make no finding: see isHarmlessError().
bool isProbe(std::string_view function, int status) {
    return status == CUDA_ERROR_NOT_READY || status == CUDA_ERROR_NOT_FOUND || status == CUDA_ERROR_DEINITIALIZED ||
           function.ends_with("LastError") || function.starts_with("cuGetProcAddress") ||
           function.starts_with("cudaGetError") || function == "cudaCreateChannelDesc";
}

void noteLaunch(const CUpti_CallbackData& call) {
    const std::lock_guard locked(tracer().lock);
    Names::Entry& kernel = tracer().named(call.symbolName);
    ++kernel.launches;
    if (TraceRecord* record = tracer().add({now(), 0, kernel.launches, TraceKind::Kernel, kernel.text}))
        tracer().untimed[call.correlationId] = record;
}

void CUPTIAPI onCall(void*, CUpti_CallbackDomain domain, CUpti_CallbackId, const void* data) {
    thread_local int runtimeDepth = 0;
    thread_local uint64_t countAtWait = 0;
    const auto& call = *static_cast<const CUpti_CallbackData*>(data);
    const std::string_view function = call.functionName;
    const bool waitsForAll = function.starts_with("cuCtxSynchronize") || function == "cudaDeviceSynchronize";
    const bool entering = call.callbackSite == CUPTI_API_ENTER;
    runtimeDepth += domain == CUPTI_CB_DOMAIN_RUNTIME_API ? (entering ? 1 : -1) : 0;
    if (entering) {
        if (function.starts_with("cuLaunchKernel") || function.starts_with("cuLaunchCooperativeKernel"))
            noteLaunch(call);
        countAtWait = waitsForAll ? std::atomic_ref(tracer().journal->count).load() : countAtWait;
        return;
    }
    const int status = call.functionReturnValue ? *static_cast<const int*>(call.functionReturnValue) : 0;
    // What fails inside the runtime is either handled there or passed on.
    if (runtimeDepth > 0 || (status == 0 ? !waitsForAll : isProbe(function, status)))
        return;
    Tracer& trace = tracer();
    const std::lock_guard locked(trace.lock);
    if (status != 0)
        trace.add({now(), 0, uint64_t(status), TraceKind::Failure, trace.named(call.functionName).text});
    for (; status == 0 && trace.finished < std::min<uint64_t>(countAtWait, trace.journal->records.size());
         ++trace.finished)
        trace.journal->records[trace.finished].isFinished = 1;
}

const char* directionOf(uint8_t kind) {
    return kind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOD   ? "HtoD"
           : kind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOH ? "DtoH"
           : kind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOD ? "DtoD"
                                                     : "copy";
}

// Later versions of these records only add to their ends.
void noteActivity(const CUpti_Activity* activity) {
    Tracer& trace = tracer();
    const std::lock_guard locked(trace.lock);
    if (activity->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
        const auto& copy = *reinterpret_cast<const CUpti_ActivityMemcpy5*>(activity);
        trace.add({copy.start, copy.end, copy.bytes, TraceKind::Copy, trace.named(directionOf(copy.copyKind)).text,
                   copy.streamId});
    } else if (activity->kind == CUPTI_ACTIVITY_KIND_MEMCPY2) {
        const auto& copy = *reinterpret_cast<const CUpti_ActivityMemcpyPtoP4*>(activity);
        trace.add({copy.start, copy.end, copy.bytes, TraceKind::Copy, trace.named("PtoP").text, copy.streamId});
    } else if (activity->kind == CUPTI_ACTIVITY_KIND_MEMSET) {
        const auto& fill = *reinterpret_cast<const CUpti_ActivityMemset4*>(activity);
        trace.add({fill.start, fill.end, fill.bytes, TraceKind::Fill, trace.named("memset").text, fill.streamId});
    } else if (activity->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
        const auto& kernel = *reinterpret_cast<const CUpti_ActivityKernel9*>(activity);
        const auto launched = trace.untimed.extract(kernel.correlationId);
        TraceRecord* record =
            launched ? launched.mapped() : trace.add({now(), 0, 0, TraceKind::Kernel, trace.named(kernel.name).text});
        if (record && kernel.start != 0 && kernel.end >= kernel.start) {
            record->stream = kernel.streamId;
            record->start = kernel.start;
            publish(record->end, kernel.end);
        }
    }
}

// Small, since a crash loses the times in a buffer that has not come back.
void CUPTIAPI lendBuffer(uint8_t** buffer, size_t* size, size_t* mostRecords) {
    *size = 1 << 16;
    *buffer = static_cast<uint8_t*>(malloc(*size));
    *mostRecords = 0;
}

void CUPTIAPI takeBuffer(CUcontext, uint32_t, uint8_t* buffer, size_t, size_t size) {
    static const auto next = WARPLIGHT_CUPTI(cuptiActivityGetNextRecord);
    for (CUpti_Activity* activity = nullptr; next(buffer, size, &activity) == CUPTI_SUCCESS;)
        noteActivity(activity);
    free(buffer);
}

bool flush(bool isLast) {
    const std::lock_guard locked(tracer().flushing);
    if (std::exchange(tracer().ended, tracer().ended || isLast))
        return false;
    WARPLIGHT_CUPTI(cuptiActivityFlushAll)(isLast ? CUPTI_ACTIVITY_FLAG_FLUSH_FORCED : 0);
    return true;
}

CUptiResult subscribe() {
    if (!cuptiFunction("cuptiSubscribe"))
        return CUPTI_ERROR_NOT_INITIALIZED;
    CUpti_SubscriberHandle subscriber = nullptr;
    CUptiResult result = WARPLIGHT_CUPTI(cuptiSubscribe)(&subscriber, onCall, nullptr);
    for (const CUpti_CallbackDomain domain : {CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_CB_DOMAIN_RUNTIME_API})
        result = result ? result : WARPLIGHT_CUPTI(cuptiEnableDomain)(1, subscriber, domain);
    result = result ? result : WARPLIGHT_CUPTI(cuptiActivityRegisterCallbacks)(lendBuffer, takeBuffer);
    for (const CUpti_ActivityKind kind : {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
                                          CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET})
        result = result ? result : WARPLIGHT_CUPTI(cuptiActivityEnable)(kind);
    return result;
}

} // namespace
} // namespace warplight::agent

extern "C" [[gnu::visibility("default")]] int InitializeInjection() {
    using namespace warplight::agent;
    // The lock lasts as long as the process, so that of its children only one writes at a time.
    const int file = getenv(traceFileVariable) ? open(getenv(traceFileVariable), O_RDWR | O_CLOEXEC) : -1;
    if (flock(file, LOCK_EX | LOCK_NB) != 0 || !(tracer().journal = mapShared<TraceJournal>(file)))
        return 1;
    tracer().journal->problem = subscribe();
    if (tracer().journal->problem)
        return 1;
    static const pid_t owner = getpid();
    atexit([] { getpid() == owner&& flush(true); });
    std::thread([] {
        do
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        while (flush(false));
    }).detach();
    return 1;
}
