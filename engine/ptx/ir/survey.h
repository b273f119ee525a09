#pragma once

#include "engine/api/breakpoint.h"
#include "engine/ptx/debug_info/debug_info.h"
#include "engine/ptx/ir/call_graph.h"

#include <deque>

namespace warplight::ptx {

// A place in the code, before the first instruction of a source statement.
struct Site {
    FunctionId function;
    Position position = 0;
};

// A program, and what passes need to look up in it. Its sites hold in every copy of that program until it is pruned.
class Survey {
public:
    // The next line that has code, as a debugger slides to it.
    struct Slide {
        int line = 0; // 0 if there is none.
        bool staysInFunction = false;
    };

    explicit Survey(Program program);

    const Program& program() const { return program_; }
    const CallGraph& calls() const { return calls_; }
    const DebugInfo& debugInfoAt(const Site& site) const { return debugInfo_[size_t(site.function.unit)]; }
    const Function& functionOf(FunctionId id) const { return program_.units[id.unit].functions[id.index]; }
    // As the compiler has spelled it.
    QString pathOf(int unit, int file) const;
    // The last line at or before it whose file is accepted. It has no file if there is none.
    Place placeAt(const Site& site, const std::function<bool(const QString&)>& accepts = {}) const;

    bool hasFile(const QString& path) const;
    // That line itself, if it has code.
    Slide slideFrom(const QString& file, int line) const;
    // One in each template instance and inlined copy, where the line or the function first begins.
    QList<Site> sitesOf(const Breakpoint& breakpoint) const;
    QList<Site> sitesOf(const Breakpoint& breakpoint, const Reach& kernel) const;
    QSet<QByteArray> kernelsWith(const Breakpoint& breakpoint) const;
    // Also for optimised code, which has no sites.
    QSet<QByteArray> kernelsWithLine(const QString& file, int line) const;

private:
    struct SourceStatement {
        Site site;
        SourcePoint source;
    };

    QList<Site> sitesOfLine(const QString& file, int line) const;
    QList<Site> sitesOfFunction(const QString& name) const;
    QList<SourceStatement> statementsIn(const QString& file) const;

    Program program_;
    CallGraph calls_;
    std::deque<DebugInfo> debugInfo_; // For each unit.
    QList<SourceStatement> statements_;
};

} // namespace warplight::ptx
