// Numbers the host stacks that launch and allocate.
#include "engine/agent/journal/journal.h"
#include "engine/agent/process/spin_lock.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unwind.h>

namespace warplight::agent {
namespace {

// Unwinding takes microseconds. Seeing that each return address is still in its place takes nanoseconds.
struct Unwound {
    struct Frame {
        void* const* place;
        void* address;
    };

    const void* innermost = nullptr; // Frames inside this one are left out.
    uint32_t number = 0;
    std::vector<Frame> frames;

    // From the inside out, so that no place is read unless the frames below it lead there.
    bool isCurrent() const {
        return std::ranges::all_of(frames, [](const Frame& frame) { return *frame.place == frame.address; });
    }
};

struct Stacks {
    SpinLock lock;
    std::map<StackRecord, uint32_t> numbers;
    std::unordered_map<uint64_t, std::vector<Unwound>> byDepth; // Mixed with the hint.
};

constexpr auto stacks = neverDestroyed<Stacks>;

_Unwind_Reason_Code addFrame(_Unwind_Context* frame, void* argument) {
    Unwound& stack = *static_cast<Unwound*>(argument);
    // The engine looks just before each address, where a call is. A signal has come at the instruction itself.
    int isInterrupted = 0;
    const _Unwind_Ptr instruction = _Unwind_GetIPInfo(frame, &isInterrupted);
    void* address = reinterpret_cast<void*>(instruction + (isInterrupted ? 1 : 0));
    if (!address || stack.frames.size() == std::tuple_size_v<StackRecord>)
        return _URC_END_OF_STACK;
    void* const* place = reinterpret_cast<void* const*>(_Unwind_GetCFA(frame)) - 1;
    if (stack.frames.empty() && place < stack.innermost)
        return _URC_NO_REASON;
    stack.frames.push_back({place, address});
    return _URC_NO_REASON;
}

uint32_t numberOf(const Unwound& unwound, Journal& journal) {
    StackRecord stack{};
    std::ranges::transform(unwound.frames, stack.begin(), &Unwound::Frame::address);
    auto& numbers = stacks().numbers;
    if (numbers.size() + 1 == journal.stacks.size() && !numbers.contains(stack))
        return 0;
    const auto [entry, isNew] = numbers.try_emplace(stack, numbers.size() + 1);
    if (isNew)
        journal.stacks[entry->second] = stack;
    return entry->second;
}

} // namespace

uint32_t hostStackFrom(const void* frame, uint64_t hint, Journal& journal) {
    constexpr size_t mostDepths = 16384;
    constexpr size_t mostAtOneDepth = 256;
    const uint64_t key = reinterpret_cast<uint64_t>(frame) ^ hint;
    std::unique_lock locked(stacks().lock);
    if (stacks().byDepth.size() > mostDepths)
        stacks().byDepth.clear();
    for (const Unwound& known : stacks().byDepth[key])
        if (known.innermost == frame && known.isCurrent())
            return known.number;
    // The unwinder takes the loader's lock, which a thread that waits for ours may hold.
    locked.unlock();
    Unwound stack{.innermost = frame};
    _Unwind_Backtrace(addFrame, &stack);
    locked.lock();
    stack.number = numberOf(stack, journal);
    // A signal's frame keeps its return address elsewhere, and is unwound each time.
    if (auto& known = stacks().byDepth[key]; known.size() < mostAtOneDepth && stack.isCurrent())
        known.push_back(stack);
    return stack.number;
}

} // namespace warplight::agent
