#include "engine/agent/order/library_streams.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/process/loaded_files.h"

#include <set>
#include <unwind.h>

namespace warplight::agent {
namespace {

struct LibraryStreams {
    std::mutex lock;
    std::set<uint64_t> ids;
};

constexpr auto libraryStreams = neverDestroyed<LibraryStreams>;

bool isCalledByMathLibrary() {
    const auto stopInLibrary = [](_Unwind_Context* frame, void* isFound) {
        if (!isMathLibrary(pathOfCodeAt(_Unwind_GetIP(frame))))
            return _URC_NO_REASON;
        *static_cast<bool*>(isFound) = true;
        return _URC_END_OF_STACK;
    };
    bool isFound = false;
    _Unwind_Backtrace(stopInLibrary, &isFound);
    return isFound;
}

} // namespace

void noteNewStream(CUstream stream) {
    if (!hasChecks(OrderCheck) || !isCalledByMathLibrary())
        return;
    unsigned long long id = 0;
    asAgent([&] { DRIVER(cuStreamGetId)(stream, &id); });
    const std::lock_guard locked(libraryStreams().lock);
    libraryStreams().ids.insert(id);
}

bool isLibrarysStream(uint64_t id) {
    const std::lock_guard locked(libraryStreams().lock);
    return libraryStreams().ids.contains(id);
}

} // namespace warplight::agent
