// The part of the stand-in driver that tells of calls which fail: its log, and the table through which the runtime
// reports. OLD_DRIVER takes the log away.
#include "log_stand_in.h"

#include <cstdlib>
#include <string>

namespace {

using LogCallback = void (*)(void* argument, int level, const char* message, size_t length);

LogCallback logCallback = nullptr;
std::array<uint32_t, 2> flags{};
bool holdsFaults = false;

void ignoreCall(uint32_t, RuntimeCall*) {}

void giveFlags(const uint32_t** given, size_t* count) {
    *given = flags.data();
    *count = flags.size();
}

const RuntimeTable table{sizeof(RuntimeTable), ignoreCall, giveFlags};

void log(const std::string& message) {
    if (logCallback)
        logCallback(nullptr, 0, message.c_str(), message.size());
}

} // namespace

void noteDriverStart() {
    const char* holds = getenv("CUDA_DEVICE_WAITS_ON_EXCEPTION");
    holdsFaults = holds && *holds == '1';
}

extern "C" {

bool standInHoldsFaults() {
    return holdsFaults;
}

int cuLogsRegisterCallback(LogCallback callback, void*, void**) {
    constexpr int notSupported = 801;
    logCallback = callback;
    return getenv("OLD_DRIVER") ? notSupported : 0;
}

int cuGetExportTable(const void** given, const void*) {
    *given = &table;
    return 0;
}

int standInFailCall(int status) {
    log("Reason " + std::to_string(status));
    log("Returning " + std::to_string(status) + " (ERROR) from cuFail");
    return status;
}
}
