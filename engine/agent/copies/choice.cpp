#include "engine/agent/copies/choice.h"

#include "engine/agent/copies/copies.h"
#include "engine/agent/driver/contexts.h"
#include "engine/protocol/dry_run.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <utility>

namespace warplight::agent {
namespace {

// Of a provisional copy. A question takes about 2 ms.
constexpr std::chrono::milliseconds runningTimeBetweenQuestions(30);

// A launch as the engine is asked about it.
struct LaunchRequest {
    LaunchRequest(const Launch& launch, CopyPurpose purpose)
        : kernel(*launch.kernel), shape(launch.shape), ordinal(launch.ordinal), purpose(purpose) {}

    const Kernel& kernel;
    const LaunchShape& shape;
    uint64_t ordinal; // 0 once it is known that no breakpoint waits for this one.
    CopyPurpose purpose;
};

struct KernelChoice {
    bool isKnown = false;
    Choice choice;
    CUfunction original = nullptr;
    uint64_t warps = 0;
    uint64_t warpAllowance = 0;
    // For a provisional copy: the running time after which the engine is asked for the final one.
    std::optional<std::chrono::nanoseconds> provisionalTime;

    bool isWorthReplacing() const { return provisionalTime && choice.copy->runningTime.load() > *provisionalTime; }
};

// All that the engine has said about an image in one context, under one plan.
struct ImageAnswer {
    void* handle = nullptr;
    uint32_t plan = 0;
    std::set<std::pair<uint64_t, uint64_t>> digestsAndOrdinals;
    std::vector<WritableVariable> variables; // Each of the image's, written or not.
    std::shared_ptr<const std::vector<WritableVariable>> writable;
    std::map<std::tuple<uint64_t, uint64_t, CopyPurpose>, KernelChoice> byDigestOrdinalAndPurpose;
    std::map<std::string, WritableVariable, std::less<>> lookedUp; // Under any plan.
};

struct Answers {
    std::map<std::pair<uint64_t, uint64_t>, ImageAnswer> byImageAndContext;
    uint32_t toldPlan = 0;
    std::set<std::tuple<Obstacle, uint64_t, uint64_t>> told; // With an image and a digest.
};

constexpr auto answers = neverDestroyed<Answers>;

void tellOnce(Obstacle obstacle, const Kernel* kernel) {
    if (answers().toldPlan != mailbox()->plan) {
        answers().toldPlan = mailbox()->plan;
        answers().told.clear();
    }
    const uint64_t digest = kernel ? kernel->digest : 0;
    const uint64_t image = kernel && kernel->image ? kernel->image->serial : 0;
    const bool isNews = answers().told.emplace(obstacle, image, digest).second;
    if (!isNews)
        return;
    mailbox()->kernel.obstacle = obstacle;
    mailbox()->kernel.launch.digest = digest;
    mailbox()->kernel.launch.image = image;
    ask(Question::Obstacle);
}

void resolveVariables(const Image& image, ImageAnswer& answer) {
    const ImageBox& box = mailbox()->image;
    auto writable = std::make_shared<std::vector<WritableVariable>>();
    answer.variables.clear();
    for (const VariableRecord& variable : box.variables) {
        const char* name = &box.names.items.at(variable.name);
        if (!answer.lookedUp.contains(name))
            answer.lookedUp[name] = variableOf(image, name, variable.isManaged);
        const WritableVariable& found = answer.lookedUp[name];
        answer.variables.push_back(found);
        if (variable.isWritable && found.address)
            writable->push_back(found);
    }
    answer.writable = writable;
}

void writeImageQuestion(const Kernel& kernel) {
    Image& image = *kernel.image;
    ImageBox& box = mailbox()->image;
    if (image.sentTo != mailbox()->introduction) {
        std::ofstream file(pathOf(imageFile), std::ios::binary);
        file << image.bytes << std::flush;
        box.writeError = file ? 0 : errno;
        image.sentTo = mailbox()->introduction;
    }
    box.question = questionAbout(kernel);
    box.kernels.clear();
    box.variables.clear();
}

void learnAboutImage(const Kernel& kernel, bool isAnswered, ImageAnswer& answer) {
    answer.handle = kernel.image->handle;
    answer.plan = mailbox()->plan;
    if (!isAnswered) {
        writeImageQuestion(kernel);
        ask(Question::NewImage);
    }
    answer.byDigestOrdinalAndPurpose.clear();
    answer.digestsAndOrdinals.clear();
    for (const WatchedKernel& watched : mailbox()->image.kernels)
        answer.digestsAndOrdinals.emplace(watched.digest, watched.ordinal);
    resolveVariables(*kernel.image, answer);
}

std::shared_ptr<Copy> loadAndAnnounce(const Kernel& kernel, uint64_t context) {
    KernelBox& box = mailbox()->kernel;
    std::shared_ptr<Copy> copy = loadCopy(box.answer.copy, context, kernel.name);
    if (!copy) {
        tellOnce(Obstacle::LoadFailed, &kernel);
        return nullptr;
    }
    copy->needs = box.answer.needs;
    copy->probes = box.answer.probes;
    if (!connectToLog(*copy)) {
        tellOnce(Obstacle::NoLog, &kernel);
        return nullptr;
    }
    unloadUnusedCopies(context);
    box.control = copy->control;
    return ask(Question::Loaded) == Advice::UseCopy ? copy : nullptr;
}

bool isRebuilt(const Kernel& kernel) {
    return std::ranges::binary_search(mailbox()->rebuild.kernels, kernel.digest);
}

void tellParameterSizes(CUfunction function) {
    auto& sizes = mailbox()->kernel.parameterSizes;
    size_t offset = 0;
    size_t size = 0;
    while (!sizes.isFull() && DRIVER(cuFuncGetParamInfo)(function, sizes.size(), &offset, &size) == CUDA_SUCCESS)
        sizes.add(size);
}

void writeKernelQuestion(const LaunchRequest& request, uint64_t context, const ImageAnswer& image, uint64_t warps) {
    KernelBox& box = mailbox()->kernel;
    // Loaded first, so that the engine can tell the debugger's places in the original from those in the copy.
    CUfunction original = request.kernel.function();
    box.launch = {.image = request.kernel.image->serial,
                  .context = context,
                  .digest = request.kernel.digest,
                  .ordinal = int(request.ordinal),
                  .warps = warps,
                  .device = currentDevice(),
                  .ptxArchitecture = attributeOf(original, CU_FUNC_ATTRIBUTE_PTX_VERSION),
                  .purpose = request.purpose,
                  .mostThreads = attributeOf(original, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
                  .registers = attributeOf(original, CU_FUNC_ATTRIBUTE_NUM_REGS)};
    box.addresses.clear();
    box.sizes.clear();
    for (const WritableVariable& variable : image.variables) {
        box.addresses.add(variable.address);
        box.sizes.add(variable.size);
    }
    box.parameterSizes.clear();
    if (isRebuilt(request.kernel))
        tellParameterSizes(original);
    box.answer = {};
}

void learnAboutKernel(const LaunchRequest& request, uint64_t context, const ImageAnswer& image, bool isAnswered,
                      KernelChoice& answer) {
    const KernelBox& box = mailbox()->kernel;
    if (!isAnswered || box.launch.ordinal != int(request.ordinal)) {
        writeKernelQuestion(request, context, image, answer.warps);
        if (answer.isWorthReplacing())
            mailbox()->kernel.launch.provisionalCopy = answer.choice.copy->number;
        ask(Question::NewKernel);
    }
    answer.isKnown = true;
    answer.original = request.kernel.function();
    answer.warpAllowance = box.answer.warpAllowance;
    answer.choice = {.saves = box.answer.saves,
                     .variables = image.writable,
                     .parameterCount = box.answer.parameterCount,
                     .mayWait = box.answer.needs.mayWait != 0,
                     .servesOnlyRaces = box.answer.needs.servesOnlyRaces != 0};
    if (box.answer.advice == Advice::UseCopy)
        answer.choice.copy = loadedCopy(box.answer.copy);
    else if (box.answer.advice == Advice::LoadCopy && request.purpose == CopyPurpose::DryRun)
        answer.choice.copy = loadCopy(box.answer.copy, context, dryRunSymbol);
    else if (box.answer.advice == Advice::LoadCopy)
        answer.choice.copy = loadAndAnnounce(request.kernel, context);
    answer.provisionalTime.reset();
    if (box.answer.isProvisional && answer.choice.copy)
        answer.provisionalTime = answer.choice.copy->runningTime.load() + runningTimeBetweenQuestions;
}

uint64_t blocksThatRunAtOnce(CUfunction function, const LaunchShape& shape) {
    int blocks = 0;
    DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor)
    (&blocks, function, int(shape.threadsInBlock()), size_t(shape.sharedBytes));
    return uint64_t(blocks) * uint64_t(deviceAttribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
}

// A program may size its grid so that all blocks run at once, and let them wait for each other.
bool mightHang(const Copy& copy, CUfunction original, const LaunchShape& shape) {
    return copy.needs.mayWait && shape.blocks() > blocksThatRunAtOnce(copy.function, shape) &&
           shape.blocks() <= blocksThatRunAtOnce(original, shape);
}

uint64_t planAndContext(uint32_t plan, uint64_t context) {
    return context << std::numeric_limits<uint32_t>::digits | plan;
}

bool hasAnyCopy(const ImageAnswer& image, const Kernel& kernel) {
    const auto next = image.digestsAndOrdinals.lower_bound({kernel.digest, 0});
    return next != image.digestsAndOrdinals.end() && next->first == kernel.digest;
}

// Most of a framework's kernels have none, and should not cost each launch a lock and a search.
bool isKnownToLackCopy(const Launch& launch) {
    const Mailbox& box = *mailbox();
    return launch.context != 0 && !box.rebuild.asksAtLaunch &&
           std::atomic_ref(launch.kernel->lacksCopyIn) == planAndContext(box.plan, launch.context);
}

Choice chooseUnderPlan(LaunchRequest request, uint64_t context) {
    const Kernel& kernel = request.kernel;
    ImageAnswer& image = answers().byImageAndContext[{kernel.image->serial, context}];
    // Whichever launch comes first uses the answers up, since its own questions would overwrite them.
    const uint32_t answeredPlan = std::exchange(mailbox()->replay.answeredPlan, 0);
    const bool isAnswered = request.purpose == CopyPurpose::Replay && answeredPlan == mailbox()->plan;
    if (image.plan != mailbox()->plan)
        learnAboutImage(kernel, isAnswered, image);
    if (!hasAnyCopy(image, kernel))
        std::atomic_ref(kernel.lacksCopyIn) = planAndContext(image.plan, context);
    if (!image.digestsAndOrdinals.contains({kernel.digest, request.ordinal}))
        request.ordinal = 0;
    if (!image.digestsAndOrdinals.contains({kernel.digest, request.ordinal}))
        return {};
    KernelChoice& answer = image.byDigestOrdinalAndPurpose[{kernel.digest, request.ordinal, request.purpose}];
    answer.warps += request.shape.warps();
    if (!answer.isKnown || (answer.warpAllowance != 0 && answer.warps > answer.warpAllowance) ||
        answer.isWorthReplacing())
        learnAboutKernel(request, context, image, isAnswered, answer);
    Choice choice = answer.choice;
    if (choice.copy && !choice.copy->takeAttributesOf(answer.original)) {
        tellOnce(Obstacle::LaunchFailed, &kernel);
        choice.copy = nullptr;
    }
    if (choice.copy && mightHang(*choice.copy, answer.original, request.shape)) {
        tellOnce(Obstacle::Occupancy, &kernel);
        choice.copy = nullptr;
    }
    return choice;
}

// A captured launch is seen again when its graph runs. A stream of another context could not run this one's copy.
bool runsHereAndNow(CUstream stream) {
    return !isCaptured(stream) && contextIdOf(stream) == currentContextId();
}

Choice lockAndChoose(const LaunchRequest& request, CUstream stream) {
    const std::lock_guard locked(mailboxMutex());
    if (!request.kernel.image) {
        tellOnce(Obstacle::UnknownKernel, &request.kernel);
        return {};
    }
    if (driverVersion() < oldestDriverForCopies) {
        tellOnce(Obstacle::OldDriver, nullptr);
        return {};
    }
    const uint64_t context = currentContextId();
    if (context == 0 || !runsHereAndNow(stream))
        return {};
    if (mailbox()->rebuild.asksAtLaunch) {
        mailbox()->rebuild.asksAtLaunch = 0;
        mailbox()->image.question.architecture = currentArchitecture();
        ask(Question::FirstLaunch);
    }
    if (!mayHaveCopy(request.kernel))
        return {};
    // The user may change the breakpoints while the engine is being asked.
    Choice choice;
    for (uint32_t plan = 0; plan != mailbox()->plan;) {
        plan = mailbox()->plan;
        choice = plan ? chooseUnderPlan(request, context) : Choice{};
    }
    return choice;
}

} // namespace

WritableVariable variableOf(const Image& image, const char* name, bool isManaged) {
    WritableVariable found;
    if (!image.isLibrary)
        DRIVER(cuModuleGetGlobal)(&found.address, &found.size, static_cast<CUmodule>(image.handle), name);
    else if (isManaged)
        DRIVER(cuLibraryGetManaged)(&found.address, &found.size, static_cast<CUlibrary>(image.handle), name);
    else
        DRIVER(cuLibraryGetGlobal)(&found.address, &found.size, static_cast<CUlibrary>(image.handle), name);
    return found;
}

ImageQuestion questionAbout(const Kernel& kernel) {
    const Image& image = *kernel.image;
    const char* forcesJit = getenv("CUDA_FORCE_PTX_JIT");
    return {.serial = image.serial,
            .kernel = kernel.digest,
            .architecture = currentArchitecture(),
            .forcesJit = forcesJit && forcesJit[0] == '1',
            .isDebugBuild = image.isDebugBuild,
            .hasBytes = !image.bytes.empty(),
            .hasLines = image.hasLines};
}

std::vector<WritableVariable> variablesWrittenBy(const Launch& launch) {
    const Image* image = launch.kernel->image.get();
    if (!image || image->isInstalled || image->bytes.empty() || !hasPlan())
        return {};
    const std::lock_guard locked(mailboxMutex());
    ImageAnswer& answer = answers().byImageAndContext[{image->serial, currentContextId()}];
    if (answer.plan != mailbox()->plan)
        learnAboutImage(*launch.kernel, false, answer);
    return *answer.writable;
}

bool hasPlan() {
    return mailbox()->plan != 0 && hasEngine();
}

bool mayHaveCopy(const Kernel& kernel) {
    return kernel.image && (!kernel.image->bytes.empty() || mailbox()->rebuild.asksAtLaunch || isRebuilt(kernel));
}

Choice choose(const Launch& launch, CopyPurpose purpose) {
    // A run that looks for a cause has to do what the first one did.
    if (mailbox()->causes.suspects.last != 0 && purpose != CopyPurpose::Causes)
        return {};
    const bool isReleaseBuild = launch.kernel->image && !mayHaveCopy(*launch.kernel);
    if (isReleaseBuild || (purpose != CopyPurpose::Replay && isKnownToLackCopy(launch)) || !hasPlan())
        return {};
    return asAgent([&] { return lockAndChoose({launch, purpose}, launch.stream); });
}

void writeRerunQuestions(const Launch& launch) {
    LaunchRequest request(launch, CopyPurpose::Replay);
    const std::lock_guard locked(mailboxMutex());
    const uint64_t context = currentContextId();
    const ImageAnswer& image = answers().byImageAndContext[{request.kernel.image->serial, context}];
    if (!image.digestsAndOrdinals.contains({request.kernel.digest, request.ordinal}))
        request.ordinal = 0;
    writeImageQuestion(request.kernel);
    writeKernelQuestion(request, context, image, request.shape.warps());
}

void tellObstacle(Obstacle obstacle, const Kernel* kernel) {
    const std::lock_guard locked(mailboxMutex());
    tellOnce(obstacle, kernel);
}

void forgetChoices(void* imageHandle) {
    const std::lock_guard locked(mailboxMutex());
    std::erase_if(answers().byImageAndContext, [&](const auto& entry) { return entry.second.handle == imageHandle; });
}

} // namespace warplight::agent
