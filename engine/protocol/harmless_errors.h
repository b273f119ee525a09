#pragma once

namespace warplight {

// Whether a call that returns this has only answered a question with no. The driver and the runtime share the numbers.
constexpr bool isHarmlessError(int code) {
    enum {
        Unloading = 4,
        NotFound = 500,
        NotReady = 600,
        PeerAlreadyEnabled = 704,
        PeerNotEnabled = 705,
        AlreadyRegistered = 712
    };
    return code == Unloading || code == NotFound || code == NotReady || code == PeerAlreadyEnabled ||
           code == PeerNotEnabled || code == AlreadyRegistered;
}

} // namespace warplight
