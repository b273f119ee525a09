#pragma once

namespace warplight::agent {

// From now on, each signal at which a debugger would stop brings the absent one.
void catchStoppingSignals();

} // namespace warplight::agent
