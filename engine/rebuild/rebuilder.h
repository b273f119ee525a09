#pragma once

#include "engine/copies/copy_feature.h"
#include "engine/rebuild/file_compiler.h"

namespace warplight {

// Compiles single files of the program again, and says for which launches that code stands in. The result is PTX, and
// from there on it is treated like that of the program's own modules.
class Rebuilder : public CopyFeature, public CodeSubstitutes, public RebuiltSources {
public:
    Rebuilder(RunContext& context, const Target& target, const qint64& pid, AgentLink& agent, DebugImages& images)
        : context_(context), target_(target), pid_(pid), agent_(agent), images_(images), settings_(target.rebuild) {}

    // Those that the run was started with wait for the first launch, which tells what GPU there is.
    void begin();
    // Tells the user what has come of it. An edit replaces every kernel of the file, and `oldText` is what it was.
    void rebuild(const QString& file, const std::optional<QString>& oldText);
    void addCommands(const QList<CompileCommand>& given) { settings_.given = given; }
    void revertEdits();

    bool isActive() const { return !files_.isEmpty() || isWaiting_; }
    // Grows with each change.
    int revision() const { return revision_; }
    bool covers(const QString& source) const override;
    bool hasLaunched(const QString& kernel) const;
    RebuildState state() const;

    QList<const DebugImage*> attach(const ImageQuestion& question) override;
    const DebugImage* substituteFor(quint64 image, quint64 kernel) const override;
    void select(KernelSelection& selection) override;
    bool servesDryRuns() const override { return true; }
    void amend(CopyDraft& draft) override;
    void finish(CopyDraft& draft) override;
    void expect(const CopyDraft& draft) override;
    void hear(agent::Question question) override;
    // Warns, if the kernel is one that has been rebuilt.
    void refuseKernel(const CopyRefusal& refusal) override;

    // For one replay of a kernel: the optimised code in place of that with -G. Throws a Failure if there is none.
    void useOptimised(quint64 image, const QByteArray& kernel);
    void useUsual();
    // For one replay of a Triton kernel, false brings back Triton's own code.
    void allowShowing(bool allows);

private:
    enum class Build { Usual, ProgramsOptimised, RebuiltOptimised };

    struct Rebuilt {
        QString unit; // The file that was given to nvcc.
        QString text; // Of the file that was asked for.
        std::shared_ptr<const DebugImage> code;
        QSet<quint64> kernels; // The digests of the file's own.
        bool replacesAll = false;
        bool isEdit = false;
        QSet<quint64> images;
    };

    Rebuilt compile(const QString& file, bool isDebug, RebuildOutcome& outcome);
    // A program that was sent from the user's machine has its source and its build there.
    CompiledFile compileWhereTheSourceIs(const CompileJob& job, bool isEdit);
    void checkEdit(Rebuilt& edited, const QString& file) const;
    void publish();
    bool isRebuilt(const CopyDraft& draft) const { return images_.isRebuilt(draft.launch.image, draft.code); }
    // Throws a Failure if the running module's kernel or variables are other than in the rebuilt code.
    void requireFit(const DebugImage& code, const QByteArray& kernel, const KernelQuestion& question,
                    const QList<ImageVariable>& variables) const;

    RunContext& context_;
    const Target& target_;
    const qint64& pid_;
    AgentLink& agent_;
    DebugImages& images_;
    RebuildSettings settings_;
    bool isWaiting_ = false;
    int revision_ = 0;
    QList<Rebuilt> files_;                                  // The newest first.
    QList<std::shared_ptr<const DebugImage>> everCompiled_; // Others keep pointers to them.
    Build build_ = Build::Usual;
    const DebugImage* optimised_ = nullptr; // With RebuiltOptimised.
    QStringList launched_;
    QSet<quint64> refused_;
};

} // namespace warplight
