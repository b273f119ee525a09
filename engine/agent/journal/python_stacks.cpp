// Numbers the Python stacks that launch and allocate.
#include "engine/agent/journal/journal.h"
#include "engine/agent/process/spin_lock.h"
#include "engine/protocol/python_stack.h"

#include <cstring>
#include <dlfcn.h>
#include <unordered_map>

namespace warplight::agent {
namespace {

// A thread's own frames cannot change while it is inside the driver.
struct DirectRead {
    void operator()(uint64_t address, void* destination, size_t size) const {
        std::memcpy(destination, reinterpret_cast<const void*>(address), size);
    }
};

struct Interpreter {
    std::optional<python::Reader<DirectRead>> reader;
    void* (*threadState)() = nullptr;
};

Interpreter findInterpreter() {
    const auto version = reinterpret_cast<const char* (*)()>(dlsym(RTLD_DEFAULT, "Py_GetVersion"));
    const auto threadState = reinterpret_cast<void* (*)()>(dlsym(RTLD_DEFAULT, "PyGILState_GetThisThreadState"));
    const void* runtime = dlsym(RTLD_DEFAULT, "_PyRuntime");
    // Or the program's next dlerror() would tell of our search.
    dlerror();
    if (!version || !threadState || !runtime || !std::string_view(version()).starts_with("3."))
        return {};
    const auto minorVersion = int(strtol(version() + 2, nullptr, 10));
    return {python::Reader<DirectRead>::of(minorVersion, uint64_t(runtime), {}), threadState};
}

struct CallKey {
    uint64_t caller;
    uint64_t code;
    uint64_t fingerprint;
    int64_t offset;

    bool operator==(const CallKey&) const = default;
};

struct CallKeyHash {
    size_t operator()(const CallKey& call) const {
        return call.fingerprint + (call.caller << 20) + uint64_t(call.offset);
    }
};

struct Calls {
    SpinLock lock;
    std::unordered_map<CallKey, uint32_t, CallKeyHash> numbers;
    std::vector<python::Position> positions;
    std::array<std::pair<CallKey, uint32_t>, python::mostFrames> lastAtDepth{}; // The outer frames seldom change.
};

// 0 if there is no more room.
uint32_t numberOfCall(const CallKey& call, Calls& calls, const python::Reader<DirectRead>& reader, Journal& journal) {
    if (const auto known = calls.numbers.find(call); known != calls.numbers.end())
        return known->second;
    const auto fresh = uint32_t(calls.numbers.size() + 1);
    if (fresh == journal.pythonCalls.size())
        return 0;
    const python::Source source = reader.sourceOf({call.code, call.offset});
    journal.pythonCalls[fresh] = {uint32_t(call.caller), recordText(source.file), recordText(source.function),
                                  source.line};
    calls.numbers[call] = fresh;
    return fresh;
}

} // namespace

uint32_t currentPythonStack(Journal& journal) {
    static const Interpreter interpreter = findInterpreter();
    static auto* const calls = new Calls;
    if (!interpreter.reader)
        return 0;
    const python::Reader<DirectRead>& reader = *interpreter.reader;
    const auto state = uint64_t(interpreter.threadState());
    if (reader.innermostFrameOf(state) == 0)
        return 0;
    const std::lock_guard locked(calls->lock);
    reader.positionsOf(state, calls->positions);
    uint32_t number = 0;
    for (size_t depth = 0; depth < calls->positions.size(); ++depth) {
        const python::Position& position = calls->positions.rbegin()[ptrdiff_t(depth)];
        const CallKey call{number, position.code, reader.fingerprintOf(position.code), position.offset};
        auto& last = calls->lastAtDepth[depth];
        if (last.first != call)
            last = {call, numberOfCall(call, *calls, reader, journal)};
        number = last.second;
        if (number == 0)
            return 0;
    }
    return number;
}

} // namespace warplight::agent
