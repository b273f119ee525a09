#pragma once

#include "engine/instrument/command_finder.h"
#include "engine/instrument/debug_images.h"

namespace warplight {

// Compiles single files of the program again, and says for which launches that code stands in. The result is PTX, and
// from there on it is treated like that of the program's own modules.
class Rebuilder {
public:
    Rebuilder(Debuggee& debuggee, AgentLink& agent, DebugImages& images);

    // Those that the run was started with wait for the first launch, which tells what GPU there is.
    void begin();
    void compileWaiting();
    // Tells the user what has come of it. An edit replaces every kernel of the file, and `oldText` is what it was.
    void rebuild(const QString& file, const std::optional<QString>& oldText);
    void addCommands(const QList<CompileCommand>& given) { settings_.given = given; }
    void revertEdits();

    bool isActive() const { return !files_.isEmpty() || isWaiting_; }
    // Grows with each change.
    int revision() const { return revision_; }
    bool covers(const QString& source) const;
    bool hasLaunched(const QString& kernel) const;
    RebuildState state() const;

    // At the agent's question about an image: the rebuilt code that belongs to it.
    QList<const DebugImage*> attach(const ImageQuestion& question);
    // Whether this code runs also where no breakpoint asks for it.
    bool replacesAll(const DebugImage* code) const;
    bool isRebuilt(const DebugImage* code) const;
    // Throws a Failure if the running module's kernel or variables are other than in the rebuilt code.
    void requireFit(const DebugImage& code, const QByteArray& kernel, const KernelQuestion& question,
                    const QList<ImageVariable>& variables) const;
    void noteLaunched(const QByteArray& kernel);
    // Warns, if the kernel with this digest is one that has been rebuilt.
    void noteRefusal(quint64 kernel, const QString& reason);

    // For one replay of a kernel: the optimised code in place of that with -G. Throws a Failure if there is none.
    void useOptimised(quint64 image, const QByteArray& kernel);
    void useUsual();

private:
    struct Rebuilt {
        FoundCommands commands;
        std::shared_ptr<const DebugImage> code;
        QSet<quint64> kernels; // The digests of the file's own.
        bool replacesAll = false;
        bool isEdit = false;
        QSet<quint64> images;
    };

    Rebuilt compile(const QString& file, bool isDebug, RebuildOutcome& outcome);
    ptx::Program compileUnit(const CompileCommand& command, bool isDebug, RebuildOutcome& outcome);
    void addCalledUnits(ptx::Program& program, QList<CompileCommand> others, bool isDebug, RebuildOutcome& outcome);
    void checkEdit(Rebuilt& edited, const QString& file) const;
    void publish();
    const DebugImage* substituteFor(quint64 image, quint64 kernel) const;

    Debuggee& debuggee_;
    AgentLink& agent_;
    DebugImages& images_;
    RebuildSettings settings_;
    bool isWaiting_ = false;
    int revision_ = 0;
    QList<Rebuilt> files_; // The newest first.
    QList<std::shared_ptr<const DebugImage>> everCompiled_;
    std::optional<const DebugImage*> optimised_; // Null for the program's own.
    QStringList launched_;
    QSet<quint64> refused_;
};

} // namespace warplight
