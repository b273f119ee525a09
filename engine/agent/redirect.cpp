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

struct Constant {
    std::string name;
    uint64_t original = 0;
    uint64_t copy = 0;
    size_t size = 0;
};

struct Copy {
    uint32_t plan = 0;
    Handle module = nullptr; // Null if the original is to be used.
    uint64_t trapRecord = 0;
    std::vector<Constant> constants;
};

struct Copies {
    std::mutex lock;
    std::map<std::pair<uint64_t, unsigned long long>, Copy> byImageAndContext;
    std::set<std::pair<uint32_t, Question>> told;
};

Copies& copies() {
    static auto* instance = new Copies;
    return *instance;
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
    char space = 0;
    for (Constant variable; names >> space >> variable.name; variable = {}) {
        const char* lookUp = !image.isLibrary ? "cuModuleGetGlobal_v2"
                             : space == 'm'   ? "cuLibraryGetManaged"
                                              : "cuLibraryGetGlobal";
        callDriver(lookUp, &variable.original, &variable.size, image.handle, variable.name.c_str());
        addresses << variable.original << '\n';
        if (space == 'c')
            copy.constants.push_back(variable);
    }
}

bool load(Copy& copy) {
    size_t size = 0;
    bool loaded = callDriver("cuModuleLoad", &copy.module, pathOf(copyFile).c_str()) == 0 &&
                  callDriver("cuModuleGetGlobal_v2", &copy.trapRecord, &size, copy.module, trapSymbol) == 0;
    for (Constant& constant : copy.constants)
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
Copy makeCopy(const Image& image) {
    const Copy none{mailbox()->plan};
    Copy copy = none;
    std::ofstream(pathOf(imageFile), std::ios::binary).write(image.bytes.data(), std::streamsize(image.bytes.size()));
    mailbox()->architecture = currentArchitecture();
    Advice advice = ask(Question::NewModule);
    if (advice != Advice::UseOriginal)
        resolveVariables(image, copy);
    if (advice == Advice::Resolve)
        advice = ask(Question::Resolved);
    if (advice == Advice::Load)
        advice = ask(load(copy) ? Question::Loaded : Question::LoadFailed);
    return advice == Advice::UseCopy ? copy : none;
}

// The copy's kernel, with its constants on their way; null if the original has to run.
Handle prepareCopy(const Kernel& kernel, uint64_t ordinal, Handle stream, unsigned sharedBytes) {
    const std::lock_guard locked(copies().lock);
    if (!kernel.image)
        return tellOnce(Question::UnknownKernel), nullptr;
    int capturing = 0;
    unsigned long long context = 0;
    if (kernel.image->bytes.empty() || callDriver("cuStreamIsCapturing", stream, &capturing) != 0 || capturing ||
        callDriver("cuCtxGetId", Handle(), &context) != 0)
        return nullptr;
    Copy& copy = copies().byImageAndContext[{kernel.image->serial, context}];
    while (copy.plan != mailbox()->plan)
        copy = mailbox()->plan ? makeCopy(*kernel.image) : Copy{};
    Handle function = nullptr;
    if (!copy.module || callDriver("cuModuleGetFunction", &function, copy.module, kernel.name.c_str()) != 0)
        return nullptr;
    constexpr int maxDynamicSharedAttribute = 8;
    if (sharedBytes > 0)
        callDriver("cuFuncSetAttribute", function, maxDynamicSharedAttribute, int(sharedBytes));
    for (const Constant& constant : copy.constants)
        callDriver("cuMemcpyDtoDAsync_v2", constant.copy, constant.original, constant.size, stream);
    if (mailbox()->countsLaunches)
        callDriver("cuMemsetD32Async", copy.trapRecord + offsetof(TrapRecord, launch), unsigned(ordinal), size_t(1),
                   stream);
    return function;
}

// Earlier launches end first, so that the breakpoint which the engine now sets can only be hit by this one.
bool announceIfChosen(const Kernel& kernel, uint64_t ordinal, Handle stream) {
    if (mailbox()->chosenOrdinal != ordinal || mailbox()->chosenKernel != digestOf(kernel.name))
        return false;
    return warplight_agent_work([&] {
        int capturing = 0;
        if (callDriver("cuStreamIsCapturing", stream, &capturing) == 0 && !capturing)
            callDriver("cuCtxSynchronize");
        const std::lock_guard locked(copies().lock);
        mailbox()->holdsHost = 1;
        return ask(Question::ChosenLaunch), !capturing;
    });
}

void keepDriverLog() {
    auto& kept = mailbox()->driverLog;
    std::string log(25600, 0); // The most that the driver holds.
    size_t size = log.size();
    warplight_agent_work([&] { return callDriver("cuLogsDumpToMemory", Handle(), log.data(), &size, 0U) == 0; });
    const std::string_view text = log.c_str();
    kept[text.substr(text.size() - std::min(text.size(), kept.size() - 1)).copy(kept.data(), kept.size() - 1)] = 0;
}

Status launchCopyOrOriginal(const Kernel& known, Handle kernel, uint64_t ordinal,
                            const LaunchConfiguration& configuration, const std::function<Status(Handle)>& launch) {
    const auto launchCopy = [&] {
        Handle copy = prepareCopy(known, ordinal, configuration.stream, configuration.sharedBytes);
        if (!copy || launch(copy) == 0)
            return copy != nullptr;
        const std::lock_guard locked(copies().lock);
        return tellOnce(Question::LaunchFailed), false;
    };
    return hasConditions() && warplight_agent_work(launchCopy) ? 0 : launch(kernel);
}

} // namespace

Advice ask(Question question) {
    mailbox()->question = question;
    mailbox()->advice = Advice::UseOriginal;
    warplight_agent_ask();
    return mailbox()->advice;
}

Status redirect(Handle kernel, const LaunchConfiguration& configuration, const std::function<Status(Handle)>& launch) {
    const Mailbox* box = mailbox();
    if (!box)
        return launch(kernel);
    const std::shared_ptr<Kernel> known = kernelOf(kernel);
    LaunchRecord& record = recordLaunch(known->name, configuration);
    // A debugger may stop inside the launch. Without one, the stack is taken while the GPU already works.
    const bool isDebugged = box->engine != 0;
    if (isDebugged)
        recordStack(record);
    const bool isChosen = announceIfChosen(*known, record.ordinal, configuration.stream);
    record.status = launchCopyOrOriginal(*known, kernel, record.ordinal, configuration, launch);
    if (isDebugged && record.status != 0)
        keepDriverLog();
    if (!isDebugged)
        recordStack(record);
    if (isChosen)
        warplight_agent_work([&] {
            while (box->holdsHost && callDriver("cuStreamQuery", configuration.stream) == notReady)
                usleep(100);
            return true;
        });
    return record.status;
}

void noteGraphLaunch() {
    if (!mailbox() || !hasConditions())
        return;
    const std::lock_guard locked(copies().lock);
    tellOnce(Question::Graph);
}

} // namespace warplight::agent
