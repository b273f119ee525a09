#include "engine/causes/kept_run.h"

#include "engine/gdb/frames.h"

namespace warplight {
namespace {

bool isUnsigned(const ptx::DebugInfo& info, const ptx::Entry& variable) {
    constexpr int mostHops = 16;
    constexpr quint64 unsignedEncoding = 7;
    const ptx::Entry* type = info.typeOf(variable);
    for (int hop = 0; hop < mostHops && type && type->tag != ptx::Tag::Base && type->tag != ptx::Tag::Pointer; ++hop)
        type = info.typeOf(*type);
    return type && type->number(ptx::Attribute::Encoding) == unsignedEncoding;
}

WarpFlow::Variable variableIn(const ptx::DebugInfo& info, ptx::Position position, const QByteArray& name) {
    WarpFlow::Variable newest;
    for (const ptx::Entry* local : name.isEmpty() ? QList<const ptx::Entry*>() : info.localsAt(position)) {
        const bool isNewer = newest.name.isEmpty() || info.declarationLine(*local) > newest.line;
        if (isNewer && info.storageOf(*local, position).value_or(ptx::Storage{}).name == name)
            newest = {QString::fromUtf8(info.nameOf(*local)), isUnsigned(info, *local), info.declarationLine(*local)};
    }
    return newest;
}

} // namespace

void KeptRun::begin(const LaunchSpan& suspects) {
    // Keeping one takes about a millisecond.
    constexpr qint64 launchesBefore = 256;
    isOn_ = true;
    agent_.causeBox().firstKept = quint64(std::max<qint64>(0, suspects.first - launchesBefore));
    agent_.causeBox().suspects = suspectsOf(suspects);
}

void KeptRun::select(KernelSelection& selection) {
    for (const DebugImage* code : isOn_ ? selection.codes : QList<const DebugImage*>())
        for (const QByteArray& kernel : code->kernelsByDigest)
            selection.add(*code, kernel);
}

void KeptRun::amend(CopyDraft& draft) {
    if (draft.launch.purpose != agent::CopyPurpose::Causes)
        return;
    draftSites_ = ptx::addFlowTrace(draft.copy, isUsersFile);
    ptx::addGuard(draft.copy, false);
    ptx::silencePrintf(draft.copy);
    draft.need = CopyDraft::Need::Required;
}

void KeptRun::finish(CopyDraft& draft) {
    if (draft.launch.purpose != agent::CopyPurpose::Causes)
        return;
    ptx::finishFlow(draft.copy, draft.launch.mostThreads);
    draft.dropsDebugInfo = true;
}

void KeptRun::expect(const CopyDraft& draft) {
    copies_[draft.answer.copy] = {&draft.code, std::exchange(draftSites_, {})};
}

agent::KeptOperation KeptRun::find(agent::CauseOrder order, quint64 before, quint64 address) {
    agent::CauseBox& box = agent_.causeBox();
    box.order = order;
    box.index = before;
    box.request = {.watch = address};
    awaitOrder_();
    return box.operation;
}

QString KeptRun::refusalOf(const agent::KeptOperation& launch) const {
    const QString symbol = context_.history->launch(qint64(launch.launch)).choice.symbol;
    const QString otherwise = imageRefusals_.value(launch.image, Tr::tr("Its module is not known."));
    return kernelRefusals_.value(agent::digestOf(symbol.toStdString()), otherwise);
}

std::shared_ptr<WarpFlow> KeptRun::flowOf(const TracedCopy& copy, const agent::FlowRequest& request,
                                          qint64 launch) const {
    const agent::FlowOutcome& outcome = agent_.causeBox().outcome;
    const auto* rows = reinterpret_cast<const agent::FlowRow*>(agent_.window().data());
    QList<WarpFlow::Lane> lanes;
    for (quint32 thread = 0; thread < request.threads; ++thread) {
        const agent::FlowRow* first = rows + size_t(thread) * request.capacity;
        lanes << WarpFlow::Lane{{first, first + std::min(outcome.rowCounts[thread], request.capacity)},
                                (outcome.failedThreads >> thread & 1) != 0};
    }
    QMap<quint64, quint64> startsByEnd;
    for (const agent::AllocationRecord& record : context_.history->allocationSlots()) {
        const bool wasFreed = record.isFreed && record.launchesAtFree < quint64(launch);
        if (!record.isSegment && !wasFreed && record.launchesAtStart < quint64(launch))
            startsByEnd[record.address + record.size] = record.address;
    }
    const WarpFlow::Surroundings surroundings{[code = copy.code](const ptx::Site& site, const QByteArray& name) {
                                                  return variableIn(code->survey.debugInfoAt(site), site.position,
                                                                    name);
                                              },
                                              [startsByEnd](quint64 address) {
                                                  const auto next = startsByEnd.upperBound(address);
                                                  return next != startsByEnd.end() && next.value() <= address;
                                              }};
    return std::make_shared<WarpFlow>(copy.sites, lanes, surroundings);
}

KeptRun::Replayed KeptRun::replay(const agent::KeptOperation& launch, agent::FlowRequest request, bool takesOriginal) {
    agent::CauseBox& box = agent_.causeBox();
    request.capacity = uint32_t(agent_.window().size() / sizeof(agent::FlowRow) / std::max(1U, request.threads));
    box.order = takesOriginal ? agent::CauseOrder::ReplayOriginal : agent::CauseOrder::Replay;
    box.index = launch.index;
    box.request = request;
    awaitOrder_();
    const Launch replayed = context_.history->launch(qint64(launch.launch));
    if (box.status != 0)
        throw Failure(Tr::tr("A launch of %1 could not be run again: %2.")
                          .arg(shortName(replayed.kernel), cudaErrorName(box.status)));
    Replayed result{.hasTrace = copies_.contains(box.copy), .bitsBefore = box.bitsBefore, .bitsAfter = box.bitsAfter};
    if (!result.hasTrace) {
        result.refusal = refusalOf(launch);
        return result;
    }
    const TracedCopy copy = copies_[box.copy];
    result.isOptimised = copy.code->isOptimised();
    const ptx::FunctionId kernel = copy.code->survey.calls().kernelNamed(replayed.choice.symbol.toUtf8());
    for (const ptx::FlowSite& site : copy.sites)
        if (site.site.function == kernel && result.file.isEmpty())
            result.file = site.place.file;
    const agent::FlowOutcome& outcome = box.outcome;
    if (outcome.invertedFirstFailure != 0)
        result.firstFailure = ~outcome.invertedFirstFailure;
    const auto kept = quint32(std::min<size_t>(outcome.writeCount, outcome.writes.size()));
    for (quint32 number = outcome.writeCount - kept; number != outcome.writeCount; ++number)
        result.writes << outcome.writes[number % outcome.writes.size()];
    result.hasAllWrites = kept == outcome.writeCount;
    for (quint32 thread = 0; thread < request.threads; ++thread)
        result.isWhole << (outcome.rowCounts[thread] <= request.capacity);
    result.flow = flowOf(copy, request, replayed.number);
    return result;
}

} // namespace warplight
