#pragma once

#include "engine/api/breakpoint.h"
#include "engine/api/recording.h"
#include "engine/ptx/call_graph.h"
#include "engine/ptx/debug_info.h"

#include <QMap>
#include <QSet>

namespace warplight::ptx {

// A __device__, __managed__ or __constant__ variable.
struct ModuleVariable {
    enum class Space : char { Global = 'g', Managed = 'm', Constant = 'c' };
    QByteArray name;
    Space space = Space::Global;
    qsizetype position = 0;
};

// One module's debug PTX, and the changes that make a copy of it stop by itself.
class Module {
public:
    static constexpr qsizetype maxSize = qsizetype(512) << 20;

    // Throws a Failure if a copy of it could not stand in for the original.
    explicit Module(const QByteArray& text);

    // Returns at how many places it was put. Throws a Failure, and changes nothing, if the condition cannot be
    // compiled.
    int addTrap(const Breakpoint& breakpoint, int slot);
    // Fills in the element, and the line that is really used. Throws a Failure if the expression cannot be compiled.
    void addRecorder(Recording& layout, const QByteArray& kernel);
    // Makes printf do nothing. Returns whether the module uses it.
    bool silence();
    QSet<QByteArray> kernelsWith(const Breakpoint& breakpoint) const;
    const CallGraph& calls() const { return calls_; }
    bool hasFile(const QString& path) const { return !filesNamed(path).isEmpty(); }
    bool hasGlobalVariables() const;
    const QList<ModuleVariable>& variables() const { return variables_; }
    // Global variables are replaced by the original's addresses, so that there is only ever one of each.
    QByteArray rewritten(const QHash<QByteArray, quint64>& addresses) const;

private:
    struct Statement {
        int file = 0;
        int line = 0;
        qsizetype position = 0; // Of its first instruction.
        int function = 0;
        bool isPrologue = false;
    };

    void index();
    int lineWithValues(const RecordingPlan& plan) const;
    bool keepsFunctionPointers() const;
    QSet<int> filesNamed(const QString& path) const;
    QList<qsizetype> sitesOf(const Breakpoint& breakpoint) const;
    QByteArray trapCode(const Breakpoint& breakpoint, int slot, qsizetype position) const;

    QByteArrayList lines_;
    DebugInfo info_;
    CallGraph calls_{lines_};
    QHash<int, QString> files_;
    QList<Statement> statements_;
    QList<ModuleVariable> variables_;
    QMap<qsizetype, QByteArray> insertions_;
};

} // namespace warplight::ptx
