#pragma once

#include "engine/gdb/run_context.h"
#include "engine/ptx/ir/module.h"

#include <QThread>

namespace warplight {

// engine/protocol/mailbox.h tells how a final copy replaces a provisional one.
enum class CopyTier {
    Only,
    First, // It is provisional if anything has been done to compile it more quickly.
    Final
};

// All that decides a copy's machine code.
struct CopySource {
    struct Unit {
        QByteArray text;
        QStringList options;
    };

    explicit CopySource(const ptx::Program& program, CopyTier tier = CopyTier::Only);

    ptx::Program program;
    QList<Unit> units;
    bool isLinked = false;
    QString architecture;
    QString digest; // Of those, and of the assembler.
    qsizetype statements = 0;
    int parts = 1; // That are compiled apart and then linked.

    // Roughly what ptxas will take.
    double secondsToCompile() const;
};

// Compiles copies, and keeps them on disk from run to run. When it is full, those used longest ago go.
class CopyCache {
public:
    static constexpr qint64 defaultLimit = qint64(256) << 20;

    explicit CopyCache(RunContext& context, qint64 limit = defaultLimit) : context_(context), limit_(limit) {}

    // For work that nobody waits for yet.
    void useOneCore() { cores_ = 1; }

    static QString folder();
    static bool has(const CopySource& source);
    // A cubin, or the PTX itself for the driver to compile where there is no ptxas. Throws a Failure.
    QByteArray codeOf(const CopySource& source);

private:
    QByteArray compile(const CopySource& source);
    QByteArray compileUnits(const CopySource& source);
    void store(const QString& path, const QByteArray& code) const;

    RunContext& context_;
    qint64 limit_;
    int cores_ = QThread::idealThreadCount();
};

} // namespace warplight
