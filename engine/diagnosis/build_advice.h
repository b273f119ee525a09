#pragma once

#include "engine/gdb/navigator.h"

namespace warplight {

// Knows who has built the kernel in focus, from the Python code that has launched it.
class BuildAdvice : public KernelBuilder {
public:
    BuildAdvice(Debuggee& debuggee, Navigator& navigator) : debuggee_(debuggee), navigator_(navigator) {}

    Builder builderOfFocus() override;

private:
    Debuggee& debuggee_;
    Navigator& navigator_;
};

} // namespace warplight
