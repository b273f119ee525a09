// Loads the copies of modules that the engine makes, and launches them in place of the originals.
#include "engine/agent/agent.h"

#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <unistd.h>
#include <vector>

extern "C" {

[[gnu::visibility("default"), gnu::noinline]] void warplight_agent_ask() {
    asm volatile("" ::: "memory");
}

[[gnu::visibility("default"), gnu::noinline]] bool warplight_agent_work(const std::function<bool()>& work) {
    const bool result = work();
    asm volatile("" ::: "memory"); // Keeps this frame on the stack.
    return result;
}
}

namespace warplight::agent {
namespace {

struct WatchedKernel {
    std::string name;
    uint64_t ordinal = 0;
    bool always = false;
};

struct Copy {
    uint32_t plan = 0;
    Handle module = nullptr; // Null if the original is to be used.
    uint64_t trapRecord = 0;
    std::vector<Variable> variables;
    std::vector<WatchedKernel> watched;
};

struct Copies {
    std::mutex lock;
    std::map<std::tuple<uint64_t, unsigned long long, bool>, Copy> byImageContextAndReplay;
    std::set<std::pair<uint32_t, Question>> told;
};

Copies& copies() {
    static auto* instance = new Copies;
    return *instance;
}

Advice ask(Question question) {
    mailbox()->question = question;
    mailbox()->advice = Advice::UseOriginal;
    warplight_agent_ask();
    return mailbox()->advice;
}

void tellOnce(Question news) {
    if (copies().told.emplace(mailbox()->plan, news).second)
        ask(news);
}

bool hasConditions() {
    return mailbox()->plan != 0 && hasEngine();
}

uint32_t currentArchitecture() {
    constexpr int majorAttribute = 75;
    int device = 0;
    int major = 0;
    int minor = 0;
    callDriver("cuCtxGetDevice", &device);
    callDriver("cuDeviceGetAttribute", &major, majorAttribute, device);
    callDriver("cuDeviceGetAttribute", &minor, majorAttribute + 1, device);
    return uint32_t(10 * major + minor);
}

void resolveVariables(const Image& image, Copy& copy) {
    std::ifstream names(pathOf(variablesFile));
    std::ofstream addresses(pathOf(addressesFile));
    addresses.imbue(std::locale::classic());
    for (Variable variable; names >> variable.space >> variable.name; variable = {}) {
        const char* lookUp = !image.isLibrary        ? "cuModuleGetGlobal_v2"
                             : variable.space == 'm' ? "cuLibraryGetManaged"
                                                     : "cuLibraryGetGlobal";
        callDriver(lookUp, &variable.original, &variable.size, image.handle, variable.name.c_str());
        addresses << variable.original << '\n';
        copy.variables.push_back(variable);
    }
    std::ifstream kernels(pathOf(watchedFile));
    kernels.imbue(std::locale::classic());
    for (WatchedKernel kernel; kernels >> kernel.name >> kernel.ordinal >> kernel.always;)
        copy.watched.push_back(kernel);
}

bool load(Copy& copy) {
    size_t size = 0;
    bool loaded = callDriver("cuModuleLoad", &copy.module, pathOf(copyFile).c_str()) == 0 &&
                  callDriver("cuModuleGetGlobal_v2", &copy.trapRecord, &size, copy.module, trapSymbol) == 0;
    for (Variable& constant : copy.variables)
        if (constant.space == 'c')
            loaded = loaded && constant.original &&
                     callDriver("cuModuleGetGlobal_v2", &constant.copy, &size, copy.module, constant.name.c_str()) == 0;
    // Lazy loading would put each kernel on the GPU at its launch, after the engine has adjusted its breakpoints.
    unsigned count = 0;
    loaded = loaded && callDriver("cuModuleGetFunctionCount", &count, copy.module) == 0;
    std::vector<Handle> functions(count);
    loaded = loaded && callDriver("cuModuleEnumerateFunctions", functions.data(), count, copy.module) == 0;
    for (Handle function : functions)
        loaded = loaded && callDriver("cuFuncLoad", function) == 0;
    mailbox()->trapRecord = copy.trapRecord;
    return loaded;
}

// Earlier copies stay loaded, since a launch of one may still be running.
Copy makeCopy(const Image& image, bool isReplay) {
    Copy copy{mailbox()->plan};
    mailbox()->image = image.serial;
    mailbox()->isForReplay = isReplay;
    std::ofstream(pathOf(imageFile), std::ios::binary).write(image.bytes.data(), std::streamsize(image.bytes.size()));
    mailbox()->architecture = currentArchitecture();
    Advice advice = ask(Question::NewModule);
    if (advice != Advice::UseOriginal)
        resolveVariables(image, copy);
    if (advice == Advice::Resolve)
        advice = ask(Question::Resolved);
    if (advice == Advice::Load)
        advice = ask(load(copy) ? Question::Loaded : Question::LoadFailed);
    copy.module = advice == Advice::UseCopy ? copy.module : nullptr;
    return copy;
}

const Copy* copyFor(const Kernel& kernel, Handle stream, bool isReplay) {
    if (!kernel.image)
        return tellOnce(Question::UnknownKernel), nullptr;
    int capturing = 0;
    unsigned long long context = 0;
    if (kernel.image->bytes.empty() || callDriver("cuStreamIsCapturing", stream, &capturing) != 0 || capturing ||
        callDriver("cuCtxGetId", Handle(), &context) != 0)
        return nullptr;
    Copy& copy = copies().byImageContextAndReplay[{kernel.image->serial, context, isReplay}];
    while (copy.plan != mailbox()->plan)
        copy = mailbox()->plan ? makeCopy(*kernel.image, isReplay) : Copy{};
    return &copy;
}

// The copy's kernel, with its constants on their way; null if the original has to run.
Handle prepareCopy(const Kernel& kernel, uint64_t ordinal, Handle stream, unsigned sharedBytes, const Pass& pass) {
    const std::lock_guard locked(copies().lock);
    const Copy* found = copyFor(kernel, stream, pass.isReplay);
    Handle function = nullptr;
    if (!found || !found->module ||
        callDriver("cuModuleGetFunction", &function, found->module, kernel.name.c_str()) != 0)
        return nullptr;
    const Copy& copy = *found;
    if (pass.isReplay)
        callDriver("cuMemcpyHtoDAsync_v2", copy.trapRecord + offsetof(TrapRecord, recording), &pass.recording,
                   sizeof pass.recording, stream);
    constexpr int maxDynamicSharedAttribute = 8;
    if (sharedBytes > 0)
        callDriver("cuFuncSetAttribute", function, maxDynamicSharedAttribute, int(sharedBytes));
    for (const Variable& constant : copy.variables)
        if (constant.space == 'c')
            callDriver("cuMemcpyDtoDAsync_v2", constant.copy, constant.original, constant.size, stream);
    if (mailbox()->countsLaunches)
        callDriver("cuMemsetD32Async", copy.trapRecord + offsetof(TrapRecord, launch), unsigned(ordinal), size_t(1),
                   stream);
    return function;
}

} // namespace

Advice askInTurn(Question question) {
    const std::lock_guard locked(copies().lock);
    return ask(question);
}

std::optional<Watch> watchOf(const Kernel& kernel, uint64_t ordinal, Handle stream) {
    std::optional<Watch> watch;
    hasConditions() && warplight_agent_work([&] {
        const std::lock_guard locked(copies().lock);
        const Copy* copy = copyFor(kernel, stream, false);
        if (!copy)
            return false;
        for (const WatchedKernel& each : copy->watched)
            if (each.name == kernel.name && (each.ordinal == 0 || each.ordinal == ordinal))
                watch = Watch{each.always || (watch && watch->always), kernel.image->serial, copy->variables};
        return true;
    });
    return watch;
}

bool launchCopy(const Kernel& kernel, uint64_t ordinal, const LaunchConfiguration& configuration, const Pass& pass,
                const std::function<Status(Handle)>& launch) {
    return hasConditions() && warplight_agent_work([&] {
               Handle copy = prepareCopy(kernel, ordinal, configuration.stream, configuration.sharedBytes, pass);
               if (!copy || launch(copy) == 0)
                   return copy != nullptr;
               const std::lock_guard locked(copies().lock);
               return tellOnce(Question::LaunchFailed), false;
           });
}

void noteGraphLaunch() {
    noteOtherWork();
    if (!mailbox() || !hasConditions())
        return;
    const std::lock_guard locked(copies().lock);
    tellOnce(Question::Graph);
}

} // namespace warplight::agent
