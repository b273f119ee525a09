#pragma once

#include "engine/api/machine_requests.h"

namespace warplight {

// What the system allows this process.
struct TracingRights {
    int scope = 0; // kernel.yama.ptrace_scope
    bool hasCapability = false;
    uint user = 0;

    static TracingRights current();
    // For a process of this user: why attaching is sure to fail, and why it may. Both can be empty.
    QString obstacle(uint owner, bool isDumpable) const;
    QString caution() const;
};

// Nothing if there is no such process.
std::optional<ProcessInfo> describeProcess(qint64 pid);
ProcessList listProcesses();
QList<qint64> processNumbers();
// A process may have the driver loaded long before it does.
bool hasOpenedGpu(qint64 pid);
// Parents before their children.
QList<qint64> descendantsOf(qint64 pid);
// Its program's file name, or that of the script that it runs.
bool isNamed(qint64 pid, const QString& name);
// All of its threads have ended, and nobody has waited for it.
bool isZombie(qint64 pid);
bool catchesSignal(qint64 pid, int number);
// The end of what it has written to its standard error, if that is a file, as under pytest.
QString newestErrorOutputOf(qint64 pid);
// How many more files this process may open.
qint64 spareDescriptors();
QString commandOf(qint64 pid);
// The path that leads to the agent in a process started with --standby, or an empty string.
QString standbyMemoryOf(qint64 pid);
// What the system's settings have to say about an attach that was refused.
QString explainRefusedAttach();

} // namespace warplight
