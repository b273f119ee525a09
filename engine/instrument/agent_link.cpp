#include "engine/instrument/agent_link.h"

#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/machine/processes.h"
#include "engine/machine/tools.h"

#include <QDir>
#include <unistd.h>

namespace warplight {

AgentLink::~AgentLink() {
    if (agent::Mailbox* box = mailbox())
        box->plan = box->engine = 0;
}

agent::Mailbox* AgentLink::mailbox() const {
    agent::Shared* memory = debuggee_.context.history->memory.get();
    return memory ? &memory->mailbox : nullptr;
}

void AgentLink::introduce() {
    qstrncpy(mailbox()->folder.data(), QFile::encodeName(pathOf("")), mailbox()->folder.size());
    mailbox()->plan = 0;
    mailbox()->engine = getpid();
}

QString AgentLink::install(const BreakOptions& options) {
    // Through a link, since the installation's own path might not be one that can be preloaded.
    const QString link = pathOf("/libwarplight-agent.so");
    if (!canBePreloaded(link)) {
        debuggee_.context.tell(event::Warning{
            Tr::tr(
                "The agent cannot be loaded from %1, whose path has a space or a colon. Set TMPDIR to another folder "
                "to get fast conditions, replay and the launch history.")
                .arg(QDir::tempPath())});
        return {};
    }
    if (ownLibrary("agent").isEmpty() || !QFile::link(ownLibrary("agent"), link) ||
        !debuggee_.context.history->memory.create(pathOf("/mailbox")))
        return {};
    introduce();
    if (const std::optional<LaunchChoice>& chosen = debuggee_.target.stopInLaunch) {
        mailbox()->chosenKernel = agent::digestOf(chosen->symbol.toStdString());
        mailbox()->chosenOrdinal = quint64(chosen->ordinal);
        listen();
    }
    // Last in the list, so that the user's own libraries come first, as they would without it.
    QString script = QString("export %1=%2 %3=%4 LD_PRELOAD=\"${LD_PRELOAD:+$LD_PRELOAD:}\"%5\n")
                         .arg(agent::mailboxVariable, shellQuote(pathOf("/mailbox")), agent::generatedVariable,
                              shellQuote(generatedSourceFolder()), shellQuote(link));
    // CuPy would skip NVRTC for what it has in its cache, and later run the debug builds without being asked.
    if (options.debugGenerated)
        script +=
            QString("export %1=1 CUPY_CACHE_DIR=%2\n").arg(agent::debugNvrtcVariable, shellQuote(pathOf("/cupy")));
    return script;
}

void AgentLink::join(qint64 pid) {
    if (const QString path = standbyMemoryOf(pid); !path.isEmpty() && debuggee_.context.history->memory.open(path))
        introduce();
}

void AgentLink::follow(qint64 pid) {
    if (mailbox() && debuggee_.target.kind == TargetKind::Launch)
        mailbox()->pid = int32_t(pid);
}

void AgentLink::listen() {
    if (!askBreakpoint_)
        askBreakpoint_ = debuggee_.gdb.run(QString("-break-insert -f ") + agent::askSymbol)["bkpt"]["number"].toInt();
}

} // namespace warplight
