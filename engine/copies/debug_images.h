#pragma once

#include "engine/copies/agent_link.h"
#include "engine/ptx/ir/survey.h"

namespace warplight {

// Those variables of an image that the driver has an address for.
struct FoundVariables {
    QByteArrayList names;
    QList<quint64> addresses;
};

// Where a file is now. The PTX names it as it was at the build.
QString locatedSource(const QString& path, const SourceSearch& sources);

// The driver compiles it for the GPU at hand, or has the machine code that was made from it.
ptx::Program programOfText(const QByteArray& text, const QString& options, int architecture, bool isOptimised = false);

// A module of the program, as the PTX that really runs.
struct DebugImage {
    explicit DebugImage(ptx::Program program);

    bool isOptimised() const;
    // The locals of the kernel for which the compiler names a wrong register on that line.
    QStringList misplacedAt(const QByteArray& kernel, const Place& place) const;
    // The agent has been given these variables. Those that the compiler has made and numbered are left
    // out for code that has been compiled anew, where the same name may stand for another text.
    FoundVariables variablesFoundAmong(const QList<ImageVariable>& asked, const KernelQuestion& question,
                                       bool isRebuilt) const;

    ptx::Survey survey;
    // Each that a kernel may use, unless several linked files have one of that name.
    QList<ImageVariable> variables;
    QHash<quint64, QByteArray> kernelsByDigest;
    QHash<QByteArray, int> registersByKernel; // Of its machine code, where that has been read.
    bool isOnlyForShowing = false;            // As engine/triton/triton_kernels.h tells.
};

// Code that has been compiled anew, and stands in for kernels of the program.
struct CodeSubstitutes {
    virtual ~CodeSubstitutes() = default;
    // At the agent's question about an image: the code that belongs to it.
    virtual QList<const DebugImage*> attach(const ImageQuestion& question) = 0;
    // Null for the image's own.
    virtual const DebugImage* substituteFor(quint64 image, quint64 kernel) const = 0;
};

// The modules that the agent has asked about. Optimised ones are read only for checks.
class DebugImages {
public:
    DebugImages(RunContext& context, const Target& target, AgentLink& agent)
        : context_(context), target_(target), agent_(agent) {}

    // Throws a Failure that says why its PTX cannot be had.
    const DebugImage& read(const ImageQuestion& question);
    // Null unless it has been read.
    const DebugImage* find(quint64 serial) const { return images_.value(serial).get(); }
    QList<quint64> serials() const { return images_.keys(); }
    // What runs for a kernel of that image, which may have been compiled anew. Null if it is not known.
    const DebugImage* codeOf(quint64 serial, quint64 kernel) const;
    const DebugImage* codeOf(quint64 serial, const LaunchChoice& launch) const;
    // The PTX names files as they were at the build.
    QString compiledPathOf(const QString& source, const DebugImage& image) const;
    bool isRebuilt(quint64 serial, const DebugImage& code) const { return &code != find(serial); }

    // Of any module, which is not kept. Throws a Failure likewise.
    std::shared_ptr<DebugImage> imageIn(const QByteArray& bytes, const ImageQuestion& question);

    QList<CodeSubstitutes*> substitutes;
    bool allowsShowing = true; // If not, no code that is only for showing stands in.

private:
    std::shared_ptr<DebugImage> imageInFatbin(const QByteArray& bytes, const ImageQuestion& question);

    RunContext& context_;
    const Target& target_;
    AgentLink& agent_;
    QHash<quint64, std::shared_ptr<const DebugImage>> images_;
    QHash<quint64, QByteArray> unread_; // The user has cancelled the reading, and the agent sends each only once.
    QHash<quint64, QString> failures_;
};

} // namespace warplight
