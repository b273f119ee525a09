#include "engine/copies/copy_feature.h"

namespace warplight {

CopySource CopyDraft::finishedWith(const std::function<void(CopyDraft&)>& finish) {
    ptx::prune(copy);
    ptx::redirectVariables(copy, found.names);
    finish(*this);
    ptx::hideBitTests(copy);
    if (isCompact)
        ptx::outlineOptimisedFunctions(copy);
    else if (dropsDebugInfo)
        ptx::outlineLongFunctions(copy);
    return CopySource(copy.program, tier);
}

} // namespace warplight
