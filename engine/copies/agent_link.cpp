#include "engine/copies/agent_link.h"

#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/machine/processes.h"
#include "engine/machine/tools.h"
#include "engine/protocol/family.h"

#include <QDir>
#include <atomic>
#include <unistd.h>

namespace warplight {

agent::SuspectLaunches suspectsOf(const LaunchSpan& launches) {
    return {agent::digestOf(launches.symbol.toStdString()), quint64(launches.first), quint64(launches.last)};
}

QString explanationOf(agent::Obstacle obstacle) {
    using agent::Obstacle;
    switch (obstacle) {
    case Obstacle::LoadFailed:
        return Tr::tr("The driver would not load a copy of the kernel.");
    case Obstacle::LaunchFailed:
        return Tr::tr("The driver would not launch a copy of the kernel.");
    case Obstacle::Graph:
        return Tr::tr("The program has a graph in which kernels cannot be exchanged, such as one "
                      "that the GPU changes or launches.");
    case Obstacle::OldDriver:
        return Tr::tr("The NVIDIA driver is too old. Fast conditions need driver 525 or later.");
    case Obstacle::Occupancy:
        return Tr::tr("Its blocks may wait for each other, and fewer blocks of a copy would run at once. So the "
                      "original has run.");
    case Obstacle::OldCall:
        return Tr::tr("The program launches it with a deprecated call, which no copy can stand in for.");
    case Obstacle::NotSaved:
        return Tr::tr("That needs a launch that can be replayed, and the memory of this one has not been saved.");
    case Obstacle::NoLog:
        return Tr::tr("The driver gives the GPU no access to the log, or another GPU of this process has it.");
    default:
        return Tr::tr("The agent did not see the program look this kernel up, and so does not know its module.");
    }
}

QString explainRefusedCompilations(quint32 count) {
    return Tr::tr(
               "NVRTC has refused the option that Warplight adds, in %L1 compilations. They were made as the program "
               "asked, so their kernels have no lines.")
        .arg(count);
}

AgentLink::~AgentLink() {
    if (agent::Mailbox* box = mailbox()) {
        box->plan = 0;
        box->isAttaching = 0;
        box->engine = 0;
        box->rebuild.asksAtLaunch = 0;
        box->rebuild.kernels.clear();
    }
}

agent::Mailbox* AgentLink::mailbox() const {
    agent::Shared* memory = context_.history->memory.get();
    return memory ? &memory->mailbox : nullptr;
}

void AgentLink::introduce() {
    context_.agentMemory = context_.history->memory.get();
    qstrncpy(mailbox()->folder.data(), QFile::encodeName(pathOf("")), mailbox()->folder.size());
    mailbox()->plan = 0;
    ++mailbox()->introduction;
    mailbox()->engine = getpid();
}

QString AgentLink::makeMailbox(uint32_t checks) {
    QString path = pathOf("/mailbox");
    context_.history->memory.create(path);
    introduce();
    mailbox()->pid = int32_t(context_.role == ProcessRole::Child ? target_.process.pid : 0);
    writeFile(pathOf(agent::buffersFile), contentsOf(":/checks/buffers.ptx"));
    mailbox()->checks = checks;
    mailbox()->isPolled = gdb_ == nullptr;
    if (const std::optional<LaunchChoice>& chosen = target_.goal.stopInLaunch) {
        mailbox()->chosenKernel = agent::digestOf(chosen->symbol.toStdString());
        mailbox()->chosenOrdinal = quint64(chosen->ordinal);
        listen();
    }
    if (const std::optional<LaunchChoice>& saved = target_.goal.savedLaunch) {
        replayBox().wantedKernel = agent::digestOf(saved->symbol.toStdString());
        replayBox().wantedOrdinal = quint64(saved->ordinal);
    }
    return path;
}

QString AgentLink::install(const BreakOptions& options, uint32_t checks) {
    const QString library = ownLibrary("agent");
    // The installation's own path lasts longer than the run, as a daemon needs it to. But it may not be one that can be
    // preloaded.
    const QString link = canBePreloaded(library) ? library : pathOf("/libwarplight-agent.so");
    if (!canBePreloaded(link)) {
        context_.tell(event::Warning{
            Tr::tr(
                "The agent cannot be loaded from %1, whose path has a space or a colon. Set TMPDIR to another folder "
                "to get fast conditions, replay and the launch history.")
                .arg(QDir::tempPath())});
        return {};
    }
    const bool isThere = !library.isEmpty() && (link == library || QFile::link(library, link));
    if (!isThere)
        return {};
    makeMailbox(checks);
    // Last in the list, so that the user's own libraries come first, as they would without it.
    QString script = QString("export %1=%2 %3=%4 LD_PRELOAD=\"${LD_PRELOAD:+$LD_PRELOAD:}\"%5\n")
                         .arg(agent::mailboxVariable, shellQuote(pathOf("/mailbox")), agent::generatedVariable,
                              shellQuote(generatedSourceFolder()), shellQuote(link));
    script += QString("export %1=$$\n").arg(agent::firstVariable);
    script += QString(R"(export ASAN_OPTIONS="%1${ASAN_OPTIONS:+:$ASAN_OPTIONS}")").arg(agent::sanitizerOption) + '\n';
    // A cubin with line information holds its PTX, which a check needs. CuPy and PyTorch would skip NVRTC for what they
    // have in their caches, and later run these builds without being asked.
    if (options.debugGenerated || checks != 0)
        script += QString("export %1=%2 CUPY_CACHE_DIR=%3 USE_PYTORCH_KERNEL_CACHE=0\n")
                      .arg(agent::nvrtcOptionVariable, options.debugGenerated ? "-G" : "-lineinfo",
                           shellQuote(pathOf("/cupy")));
    if (checks != 0)
        script += "export WARPLIGHT_FRAMEWORKS=1\n";
    return script + preparePython();
}

QString AgentLink::preparePython() const {
    QDir().mkpath(pythonFolder());
    for (const QString& name : QDir(":/python").entryList())
        writeFile(pythonFolder() + '/' + name, contentsOf(":/python/" + name));
    return QString(R"(export PYTHONPATH=%1"${PYTHONPATH:+:$PYTHONPATH}")").arg(shellQuote(pythonFolder())) + '\n';
}

void AgentLink::warnOfRefusedCompilations() {
    const uint32_t count = mailbox() ? context_.history->memory.get()->journal.refusedCompilations : 0;
    if (count > 0 && !hasWarnedOfCompilations_)
        context_.tell(event::Warning{explainRefusedCompilations(count)});
    hasWarnedOfCompilations_ |= count > 0;
}

// Attaching takes long enough for a busy program to begin a launch, which the driver then holds until the attach is
// over.
void AgentLink::join(qint64 pid) {
    const QString path = standbyMemoryOf(pid);
    if (path.isEmpty() || !context_.history->memory.open(path))
        return;
    introduce();
    holdLaunches();
}

void AgentLink::follow(qint64 pid) {
    if (mailbox() && target_.startsProgram())
        mailbox()->pid = int32_t(pid);
}

void AgentLink::listen() {
    if (gdb_ && !askBreakpoint_)
        askBreakpoint_ = gdb_->run(QString("-break-insert -f ") + agent::askSymbol)["bkpt"]["number"].toInt();
}

void AgentLink::announcePlan() {
    if (!mailbox())
        return;
    listen();
    ++mailbox()->lastPlan;
    mailbox()->plan = mailbox()->lastPlan;
}

std::optional<agent::Question> AgentLink::questionAt(int breakpoint) const {
    if (breakpoint == 0 || breakpoint != askBreakpoint_)
        return std::nullopt;
    return mailbox()->question;
}

std::optional<agent::Question> AgentLink::waitingQuestion() const {
    const bool isAsking = std::atomic_ref(mailbox()->isAsking).load() != 0;
    return isAsking ? std::optional(mailbox()->question) : std::nullopt;
}

void AgentLink::endWait() {
    std::atomic_ref(mailbox()->isAsking).store(0);
}

QByteArray AgentLink::imageIn(const char* file) const {
    if (const int error = mailbox()->image.writeError)
        throw Failure(Tr::tr("Cannot write %1: %2.").arg(pathOf(file), qt_error_string(error)));
    return contentsOf(pathOf(file));
}

KernelQuestion AgentLink::kernelQuestion() const {
    const agent::KernelBox& box = mailbox()->kernel;
    return {box.launch,
            {box.addresses.begin(), box.addresses.end()},
            {box.sizes.begin(), box.sizes.end()},
            {box.parameterSizes.begin(), box.parameterSizes.end()}};
}

void AgentLink::answer(const ImageAnswer& answer) {
    agent::ImageBox& box = mailbox()->image;
    bool fits = true;
    box.names.clear();
    for (const ImageVariable& variable : answer.variables) {
        fits &= box.variables.add({box.names.count, variable.isManaged, variable.isWritable});
        for (const char letter : variable.name + '\0')
            fits &= box.names.add(letter);
    }
    for (const auto& [kernel, launch] : answer.kernelsAndLaunches)
        fits &= box.kernels.add({agent::digestOf(kernel.toStdString()), quint64(launch)});
    if (fits)
        return;
    box.variables.clear();
    box.kernels.clear();
    throw Failure(Tr::tr("Its module has more than %L1 variables or kernels.").arg(box.variables.items.size()));
}

void AgentLink::answerInAdvance(const KernelAnswer& answer) {
    mailbox()->kernel.answer = answer;
    replayBox().answeredPlan = mailbox()->plan;
}

quint32 AgentLink::offerCopy(const QByteArray& code) {
    writeFile(pathOf(agent::copyFile), code);
    ++mailbox()->lastCopy;
    return mailbox()->lastCopy;
}

} // namespace warplight
