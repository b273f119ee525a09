#pragma once

#include "engine/api/result.h"
#include "engine/api/text.h"

namespace warplight {

// A state that only its owner changes. It starts as the first enumerator.
template <typename State>
class StateMachine {
public:
    explicit StateMachine(const char* name) : name_(name) {}

    bool is(std::same_as<State> auto... anyOf) const { return ((state_ == anyOf) || ...); }
    // Throws a Fatal unless the present state is one of `from`.
    void enter(State next, std::same_as<State> auto... from) {
        if (!is(from...))
            throw Fatal(Tr::tr("%1 cannot go from state %2 to state %3. This is a fault in Warplight.")
                            .arg(name_, QString::number(int(state_)), QString::number(int(next))));
        state_ = next;
    }
    // From any state.
    void reset() { state_ = {}; }

private:
    const char* name_;
    State state_{};
};

} // namespace warplight
