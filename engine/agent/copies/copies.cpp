#include "engine/agent/copies/copies.h"

#include "engine/agent/driver/contexts.h"
#include "engine/protocol/control_block.h"

#include <algorithm>
#include <vector>

namespace warplight::agent {
namespace {

// The last used is the last.
constexpr auto loadedCopies = neverDestroyed<std::vector<std::shared_ptr<Copy>>>;

} // namespace

int attributeOf(CUfunction function, CUfunction_attribute attribute) {
    int value = 0;
    DRIVER(cuFuncGetAttribute)(&value, attribute, function);
    return value;
}

bool LoadedKernel::lookUp(const std::string& kernel) {
    if (DRIVER(cuModuleGetFunction)(&function, module, kernel.c_str()) != CUDA_SUCCESS)
        return false;
    for (size_t i = 0; i < attributes.size(); ++i)
        attributeValues[i] = attributeOf(function, attributes[i]);
    return true;
}

bool LoadedKernel::takeAttributesOf(CUfunction original) {
    for (size_t i = 0; i < attributes.size(); ++i) {
        const int wanted = attributeOf(original, attributes[i]);
        if (wanted != attributeValues[i] && DRIVER(cuFuncSetAttribute)(function, attributes[i], wanted) != CUDA_SUCCESS)
            return false;
        attributeValues[i] = wanted;
    }
    return true;
}

std::shared_ptr<Copy> loadCopy(uint32_t number, uint64_t context, const std::string& kernel) {
    auto copy = std::make_shared<Copy>();
    copy->number = number;
    copy->context = context;
    if (DRIVER(cuModuleLoad)(&copy->module, pathOf(copyFile).c_str()) != CUDA_SUCCESS)
        return nullptr;
    loadedCopies().push_back(copy);
    // Looking the kernel up also loads it, so that the debugger has bound its breakpoints before the engine looks.
    size_t size = 0;
    if (DRIVER(cuModuleGetGlobal)(&copy->control, &size, copy->module, controlSymbol) != CUDA_SUCCESS)
        return nullptr;
    const bool isFound = copy->lookUp(kernel);
    return isFound ? copy : nullptr;
}

std::shared_ptr<Copy> loadedCopy(uint32_t number) {
    auto& copies = loadedCopies();
    const auto found = std::ranges::find(copies, number, &Copy::number);
    if (found == copies.end())
        return nullptr;
    std::rotate(found, found + 1, copies.end());
    return copies.back();
}

void unloadUnusedCopies(uint64_t context) {
    using namespace std::chrono_literals;
    constexpr ptrdiff_t keptUnused = 3;
    auto& unloaded = mailbox()->kernel.unloaded;
    unloaded.clear();
    auto& copies = loadedCopies();
    const auto isUnused = [context](const std::shared_ptr<Copy>& copy) {
        return copy.use_count() == 1 && copy->context == context;
    };
    ptrdiff_t surplus = std::ranges::count_if(copies, isUnused) - keptUnused;
    // Unloading waits for the whole context.
    if (surplus <= 0 || isCapturing() || !awaitCurrentContext(5ms))
        return;
    for (; surplus > 0 && !unloaded.isFull(); --surplus) {
        const auto oldest = std::ranges::find_if(copies, isUnused);
        DRIVER(cuModuleUnload)((*oldest)->module);
        if ((*oldest)->hiddenOriginal)
            DRIVER(cuModuleUnload)((*oldest)->hiddenOriginal->module);
        if ((*oldest)->tallies)
            freeOwnMemory((*oldest)->tallies);
        if ((*oldest)->evidence)
            DRIVER(cuMemFreeHost)((*oldest)->evidence);
        unloaded.add((*oldest)->number);
        copies.erase(oldest);
    }
}

} // namespace warplight::agent
