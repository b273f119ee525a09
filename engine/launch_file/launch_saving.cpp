#include "engine/launch_file/launch_saving.h"

#include "engine/expression/signature.h"
#include "engine/gdb/frames.h"
#include "engine/launch_file/stored_module.h"
#include "engine/machine/files.h"
#include "engine/protocol/loader.h"

#include <QFileInfo>
#include <QLocale>

namespace warplight {
namespace {

using agent::Question;

QString explain(agent::SaveObstacle obstacle) {
    using enum agent::SaveObstacle;
    switch (obstacle) {
    case UnknownModule:
        return explanationOf(agent::Obstacle::UnknownKernel);
    case UnknownArguments:
        return Tr::tr("The driver does not tell the sizes of the kernel's arguments.");
    case BusyGpu:
        return Tr::tr("Other work on the GPU does not end, and may be changing the launch's memory.");
    case TooManyBuffers:
        return Tr::tr("It reaches more than %L1 buffers.").arg(agent::mostSavedRegions);
    case Graph:
        return explanationOf(agent::Obstacle::Graph);
    default:
        return Tr::tr("The driver would not copy the launch's memory.");
    }
}

} // namespace

void LaunchSaving::begin(const SaveGoal& goal) {
    goal_ = goal;
    agent_.saveBox().wantedNumber = quint64(goal.numbered.last);
    agent_.saveBox().wantedOrdinal = goal.kernel.isEmpty() ? 0 : quint64(goal.ordinal);
}

void LaunchSaving::expectHeld(const QString& file, bool isChanged) {
    goal_ = {file};
    keepsResult_ = !isChanged;
}

bool LaunchSaving::isMeant(const QString& symbol) const {
    return symbol == goal_.kernel || CheckSettings{.kernels = {goal_.kernel}}.covers(demangled(symbol));
}

void LaunchSaving::hear(Question question) {
    if (question == Question::KernelWanted)
        agent_.saveBox().agrees = isMeant(textAt(context_.history->journal().texts, agent_.saveBox().kernel));
    if (question != Question::SaveBegins && question != Question::SavedBytes && question != Question::SaveEnded)
        return;
    const Result<Done> done = attempt([&] {
        if (question == Question::SaveBegins)
            beginFile();
        else if (question == Question::SavedBytes)
            addBytes();
        else
            endFile();
    });
    agent_.saveBox().agrees = bool(done);
    if (done)
        return;
    file_.reset();
    context_.tell(event::LaunchSaved{{.file = goal_.file, .error = done.error()}});
}

void LaunchSaving::beginFile() {
    const Launch launch = context_.history->launch(qint64(agent_.saveBox().launch));
    if (goal_.numbered.last != 0 && launch.choice.symbol != goal_.numbered.symbol)
        throw Failure(Tr::tr("In this run, the program has launched other kernels than before."));
    context_.progress(Tr::tr("Saving a launch of %1").arg(shortName(launch.kernel)));
    const ImageQuestion question = agent_.imageQuestion();
    const StoredModule module = storedModuleOf(agent_.savedImage(), question, context_, images_);
    if (module.image.size() > largestStoredImage)
        throw Failure(Tr::tr("Its module is larger than %1.").arg(QLocale().formattedDataSize(largestStoredImage)));
    variables_ = module.variables;
    parameterNames_ = module.parameterNames;
    agent_.answer(ImageAnswer{.variables = variables_});
    file_.emplace(goal_.file);
    description_ = {.launch = launch.choice,
                    .architecture = question.architecture,
                    .start = module.start,
                    .frames = launch.frames,
                    .pythonFrames = launch.pythonFrames,
                    .image = file_->add(module.image)};
    QStringList sources = module.sources;
    for (const Frame& frame : launch.frames + launch.pythonFrames)
        if (frame.usersCode)
            sources << frame.place.file;
    addSources(sources);
}

void LaunchSaving::addSources(QStringList paths) {
    paths.removeDuplicates();
    for (const QString& path : std::as_const(paths)) {
        const QFileInfo source(locatedSource(path, target_.sources));
        const bool fits =
            source.size() <= largestStoredSource && description_.sources.size() < LaunchDescription::mostSources;
        if (source.isFile() && fits)
            description_.sources << StoredSource{path, file_.value().add(contentsOf(source.filePath()))};
    }
}

void LaunchSaving::addBytes() {
    if (!file_ || context_.pauseWanted)
        throw Failure(Tr::tr("Saving has been cancelled."));
    const std::span window = agent_.window();
    description_.chunks << file_->addChunks(
        window.first(std::min<size_t>(window.size(), agent_.saveBox().windowBytes)));
    if (quint64(description_.chunks.size()) > agent::mostChunks)
        throw Failure(Tr::tr("It reaches more than %1 of memory.")
                          .arg(QLocale().formattedDataSize(agent::mostChunks * agent::chunkSize)));
    const qint64 bytes = description_.chunks.size() * qint64(agent::chunkSize);
    context_.progress(Tr::tr("Saving the launch's memory: %1").arg(QLocale().formattedDataSize(bytes)));
}

void LaunchSaving::describeArguments() {
    const agent::LaunchArguments& arguments = agent_.saveBox().arguments;
    const QStringList types = parameterTypesOf(description_.launch.symbol);
    const bool hasTypes = size_t(types.size()) == arguments.parameters.size();
    description_.arguments = QByteArray(arguments.bytes.begin(), qsizetype(arguments.bytes.size()));
    for (const agent::ParameterPlace& place : arguments.parameters) {
        const qsizetype index = description_.parameters.size();
        description_.parameters << StoredParameter{place.offset, place.size, parameterNames_.value(index),
                                                   hasTypes ? types[index] : QString()};
    }
}

void LaunchSaving::describeRegions() {
    for (const auto& [record, variable, checksum] : agent_.saveBox().regions) {
        const QByteArray name = variables_.value(qsizetype(variable) - 1).name;
        const Place place = name.isEmpty() ? context_.history->usersPlaceOf(record.stack) : Place();
        description_.regions << StoredRegion{record.address,          record.size, checksum,
                                             QString::fromUtf8(name), place,       record.tensor};
    }
}

void LaunchSaving::endFile() {
    const agent::SaveBox& box = agent_.saveBox();
    if (box.obstacle != agent::SaveObstacle::None || !file_)
        throw Failure(explain(box.obstacle));
    description_.configuration = box.configuration;
    description_.hasResult = box.hasResult && keepsResult_;
    describeArguments();
    describeRegions();
    const qint64 size = file_->commit(description_);
    file_.reset();
    context_.tell(event::LaunchSaved{{goal_.file, size, demangled(description_.launch.symbol)}});
}

} // namespace warplight
