// The driver logs each of its calls that fails. The runtime refuses some calls by itself, such as a copy in an unknown
// direction, and logs nothing of them. CUPTI would see those, but no debugger can attach to a process that has used it.
//
// So the agent stands where the runtime tells the driver's tools of its calls. The runtime gets a table of functions
// from cuGetExportTable(). One gives it a flag for each of its calls, and it calls another before and after each call
// whose flag is set. NVIDIA does not document this, but cannot change it, since programs with an old runtime linked
// into them run on new drivers. The agent sets every flag, and passes on what the driver's own flags ask for. If a
// record is not as expected, it brings the debugger at once.
#include "engine/agent/late/failed_calls.h"

#include "engine/agent/late/late_debugger.h"
#include "engine/agent/process/loaded_files.h"
#include "engine/protocol/harmless_errors.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

namespace warplight::agent {
namespace {

constexpr std::string_view runtimeCallbacksId{"\xa0\x94\x79\x8c\x2e\x74\x2e\x74\x93\xf2\x08\x00\x20\x0c\x0a\x66",
                                              sizeof(CUuuid)};

struct RuntimeCall {
    uint32_t size;
    std::array<uint64_t, 4> unusedBeforeStatus;
    const int* status; // Null for a call that returns something else, such as cudaGetErrorName().
    const char* name;
    std::array<uint64_t, 3> unusedBeforeId;
    uint32_t id;
    uint32_t hasReturned;
    std::array<uint64_t, 4> unusedAtEnd;
};

// The start of the table.
struct RuntimeCallbacks {
    size_t size;
    void (*tell)(uint32_t id, RuntimeCall* call);
    void (*getFlags)(const uint32_t** flags, size_t* count);
};

struct Interception {
    std::once_flag once;
    RuntimeCallbacks drivers{};
    const uint32_t* driversFlags = nullptr;
    std::vector<uint32_t> flags;
    std::vector<size_t> table;
};

constexpr auto interception = neverDestroyed<Interception>;

// A call of the runtime's may lie within another.
thread_local int callDepth = 0;
thread_local uint64_t passedOnCalls = 0; // A bit for each, the innermost lowest.
thread_local decltype(FailedCall::reason) driversReason;

bool isWorthAStop(int status) {
    return status != 0 && !isHarmlessError(status) && isDebuggerAbsent() && mailbox()->late.stopsAtFailedCalls &&
           !isAgentWorking() && !isCalledFrom(expectsFailedCalls);
}

void bringDebuggerForFailure() {
    if (!mailbox()->late.isWanted)
        mailbox()->late.failedCall.reason = driversReason;
    awaitDebugger();
}

bool driverWants(uint32_t id) {
    return interception().driversFlags[id] != 0;
}

void onRuntimeCallBegun(uint32_t id, RuntimeCall* call) {
    const bool isPassedOn = driverWants(id);
    ++callDepth;
    passedOnCalls = passedOnCalls << 1 | uint64_t(isPassedOn);
    driversReason[0] = 0;
    if (isPassedOn)
        interception().drivers.tell(id, call);
}

void onRuntimeCallReturned(uint32_t id, RuntimeCall* call) {
    const bool wasPassedOn = (passedOnCalls & 1) != 0;
    --callDepth;
    passedOnCalls >>= 1;
    if (wasPassedOn)
        return interception().drivers.tell(id, call);
    if (!call->status || *call->status == 0 || strstr(call->name, "LastError"))
        return;
    if (isWorthAStop(*call->status))
        bringDebuggerForFailure();
    if (!driverWants(id))
        return;
    // A debugger has come since the call began. It hears of the whole call now, and stops as it always does.
    for (const uint32_t hasReturned : {0U, 1U}) {
        call->hasReturned = hasReturned;
        interception().drivers.tell(id, call);
    }
}

void onRuntimeCall(uint32_t id, RuntimeCall* call) {
    if (call->size < sizeof(RuntimeCall) || call->id != id) {
        awaitDebugger();
        if (driverWants(id))
            interception().drivers.tell(id, call);
    } else if (call->hasReturned) {
        onRuntimeCallReturned(id, call);
    } else {
        onRuntimeCallBegun(id, call);
    }
}

void giveFlags(const uint32_t** flags, size_t* count) {
    *flags = interception().flags.data();
    *count = interception().flags.size();
}

void intercept(const void* table) {
    Interception& ours = interception();
    ours.drivers = *static_cast<const RuntimeCallbacks*>(table);
    size_t count = 0;
    ours.drivers.getFlags(&ours.driversFlags, &count);
    ours.flags.assign(count, 1);
    const std::span whole(static_cast<const size_t*>(table), ours.drivers.size / sizeof(size_t));
    ours.table.assign(whole.begin(), whole.end());
    const RuntimeCallbacks start{ours.drivers.size, onRuntimeCall, giveFlags};
    memcpy(ours.table.data(), &start, sizeof start);
}

void keepText(std::span<char> field, std::string_view text) {
    field[text.copy(field.data(), field.size() - 1)] = 0;
}

// In the words that the debugger has for it.
void tellOfFailedDriverCall(std::string_view call, CUresult status) {
    const char* name = "";
    const char* meaning = "";
    asAgent([&] {
        DRIVER(cuGetErrorName)(status, &name);
        DRIVER(cuGetErrorString)(status, &meaning);
    });
    const std::lock_guard locked(mailboxMutex());
    keepText(mailbox()->late.failedCall.description, std::string(call) + " returned " + (name ? name : "") +
                                                         "(CUresult=" + std::to_string(status) +
                                                         "): " + (meaning ? meaning : ""));
    ask(Question::CallFailed);
}

// The driver says why, if it does, and then "Returning 1 (CUDA_ERROR_INVALID_VALUE) from cuMemFree_v2".
void onDriverLog(void* /*ours*/, int level, const char* message, size_t /*length*/) {
    constexpr int errorLevel = 0;
    constexpr std::string_view returning = "Returning ";
    constexpr int decimal = 10;
    if (level != errorLevel || !isDebuggerAbsent())
        return;
    const std::string_view text = message;
    if (!text.starts_with(returning)) {
        if (driversReason[0] == 0)
            keepText(driversReason, text);
        return;
    }
    if (isInRuntimeCall())
        return;
    const auto status = int(strtol(message + returning.size(), nullptr, decimal));
    if (isWorthAStop(status)) {
        bringDebuggerForFailure();
        tellOfFailedDriverCall(text.substr(text.rfind(' ') + 1), CUresult(status));
    }
    driversReason[0] = 0;
}

} // namespace

bool listenToDriverLog() {
    // Declared here, since headers before CUDA 12.9 lack it.
    using Register = CUresult(decltype(&onDriverLog) callback, void* argument, void** handle);
    void* handle = nullptr;
    return DriverCaller<Register>{driverFunction("cuLogsRegisterCallback")}(onDriverLog, nullptr, &handle) ==
           CUDA_SUCCESS;
}

bool isInRuntimeCall() {
    return callDepth > 0;
}

const void* watchedExportTable(const void* table, const CUuuid& id) {
    const bool isRuntimes = std::ranges::equal(id.bytes, runtimeCallbacksId);
    if (!isRuntimes || !isDebuggerAbsent() || isCalledFrom(isDriverFile))
        return table;
    if (static_cast<const RuntimeCallbacks*>(table)->size < sizeof(RuntimeCallbacks)) {
        awaitDebugger();
        return table;
    }
    std::call_once(interception().once, intercept, table);
    return interception().table.data();
}

} // namespace warplight::agent
