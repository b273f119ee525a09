#include "engine/launch_file/opened_launch.h"

#include "engine/history/history.h"
#include "engine/launch_file/contents.h"
#include "engine/machine/files.h"
#include "engine/machine/tools.h"

#include <QFileInfo>
#include <QLocale>
#include <QStandardPaths>

namespace warplight {

namespace {

using agent::LoaderState;

// The driver takes gigabytes of addresses beside a process's libraries as it starts. Linux puts those libraries near
// the top, unless the stack has no limit. So the loader gets the layout that the saved process did not have.
QString stackLimitFor(const QList<StoredRegion>& regions) {
    constexpr quint64 nearTop = 0x7000'0000'0000;
    const auto isNearTop = [](const StoredRegion& region) { return region.address >= nearTop; };
    return std::ranges::any_of(regions, isNearTop) ? "unlimited" : "8192";
}

} // namespace

OpenedLaunch::OpenedLaunch(RunContext& context, const Target& target)
    : path_(QFileInfo(target.program).absoluteFilePath()), target_(target) {
    const Result<Done> opened = attempt([&] { open(context); });
    if (!opened)
        throw Fatal(opened.error(), true);
    context.tell(event::LaunchOpened{contents_});
    if (target_.program.isEmpty())
        throw Fatal(Tr::tr("This installation lacks the loader, which runs a saved launch."));
}

void OpenedLaunch::open(RunContext& context) {
    LaunchFileReader file(path_);
    const QString imagePath = context.scratch.filePath("module");
    const QString planPath = context.scratch.filePath("plan");
    writeFile(imagePath, file.read(file.description().image, largestStoredImage));
    const QString cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
    sources_ = unpackSources(file, cache + "/warplight/launches");
    contents_ = contentsOfLaunch(file.description(), sources_);
    plan_.create(planPath);
    writePlan(file.description(), imagePath);
    target_.program = ownHelper("warplight-loader");
    target_.arguments = {planPath};
    target_.stackLimit = stackLimitFor(file.description().regions);
    target_.sources = completed(target_.sources);
    // The loader's own code is of no interest.
    if (target_.goal.stopAtMain)
        target_.goal.stopInLaunch = LaunchChoice{file.description().launch.symbol, 1};
    target_.goal.stopAtMain = false;
}

SourceSearch OpenedLaunch::completed(SourceSearch search) const {
    search.mappings = sources_ + search.mappings;
    return search;
}

uint32_t OpenedLaunch::addText(const QString& text) {
    auto& texts = plan_.get()->texts;
    const uint32_t offset = texts.count;
    for (const char letter : QFile::encodeName(text))
        texts.add(letter);
    texts.add(0);
    if (texts.isFull())
        throw Failure(Tr::tr("%1 is damaged.").arg(path_) + ' ' + Tr::tr("Its names are too long."));
    return offset;
}

void OpenedLaunch::writePlan(const LaunchDescription& description, const QString& imagePath) {
    agent::LoaderPlan& plan = *plan_.get();
    plan.filePath = addText(path_);
    plan.imagePath = addText(imagePath);
    plan.kernel = addText(description.launch.symbol);
    plan.hasResult = description.hasResult;
    plan.hasDebugger = !target_.runsWithoutDebugger();
    plan.architecture = uint32_t(description.architecture);
    plan.configuration = description.configuration;
    for (const char byte : description.arguments)
        plan.arguments.bytes.add(byte);
    for (const StoredParameter& parameter : description.parameters)
        plan.arguments.parameters.add({parameter.offset, parameter.size});
    for (const StoredRegion& region : description.regions) {
        const uint32_t name = region.variable.isEmpty() ? 0 : addText(region.variable);
        plan.regions.add({region.address, region.size, region.checksum, name, region.tensor});
    }
    for (const FilePart& chunk : description.chunks)
        plan.chunks.add({quint64(chunk.offset), quint64(chunk.size)});
}

QString OpenedLaunch::obstacle() const {
    const quint64 detail = plan_.get()->detail;
    const QString needed = Tr::tr("It needs a GPU that runs code for sm_%1").arg(contents_.architecture);
    switch (plan_.get()->state) {
    case LoaderState::Damaged:
        return Tr::tr("%1 is damaged.").arg(path_) + ' ' +
               Tr::tr("Chunk %L1 of its memory does not match its checksum.").arg(detail);
    case LoaderState::NoGpu:
        return Tr::tr("The launch cannot run here. %1, and this machine has none.").arg(needed);
    case LoaderState::OtherGpu:
        return Tr::tr("The launch cannot run here. %1, and this one is sm_%2.").arg(needed, QString::number(detail));
    case LoaderState::Refused:
        return Tr::tr("The driver refuses the launch with %1.").arg(cudaErrorName(int(detail)));
    case LoaderState::AddressTaken:
        return Tr::tr("The launch needs the addresses at %1, which are taken in the new process.")
            .arg(hexAddress(detail));
    case LoaderState::NoRoom:
        return Tr::tr("The launch needs %1 of free GPU memory.").arg(QLocale().formattedDataSize(qint64(detail)));
    default:
        return {};
    }
}

void OpenedLaunch::explainEnd(event::Ended& ended) const {
    const agent::LoaderPlan& plan = *plan_.get();
    if (const QString why = obstacle(); !why.isEmpty()) {
        ended = {std::nullopt, why, plan.state == LoaderState::Damaged};
        return;
    }
    Stop& stop = ended.exit.value();
    stop.launchResult = LaunchResult::NotKnown;
    if (plan.state == LoaderState::Equal) {
        stop.launchResult = LaunchResult::Equal;
        stop.description = Tr::tr("The result equals the recorded one");
    } else if (plan.state == LoaderState::Different) {
        const LaunchBuffer buffer = contents_.buffers.value(qsizetype(plan.detail));
        stop.launchResult = LaunchResult::Different;
        stop.description = Tr::tr("The result differs from the recorded one, in %1")
                               .arg(buffer.name.isEmpty() ? describe(buffer.allocation) : buffer.name);
    } else if (plan.state == LoaderState::Failed) {
        stop.description = Tr::tr("The launch failed with %1").arg(cudaErrorName(int(plan.detail)));
    } else if (plan.state == LoaderState::Ended) {
        stop.description = Tr::tr("The launch has ended. The file has no result to compare with");
    }
}

Event OpenedLaunch::explained(Event event) const {
    if (auto* ended = std::get_if<event::Ended>(&event); ended && ended->exit)
        explainEnd(*ended);
    if (auto* stopped = std::get_if<event::Stopped>(&event); stopped && plan_.get()->isOnHost) {
        Stop& stop = stopped->stop;
        stop.reason = StopReason::Paused;
        stop.description = Tr::tr("Stopped before the launch");
        stop.place = contents_.start;
        stop.findings = {
            {"cannot-run", obstacle() + ' ' + Tr::tr("Its arguments and buffers can be looked at."), stop.place}};
        stopped->selection.frame.place = contents_.start;
    }
    return event;
}

} // namespace warplight
