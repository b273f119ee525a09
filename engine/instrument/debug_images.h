#pragma once

#include "engine/instrument/agent_link.h"
#include "engine/ptx/survey.h"

namespace warplight {

// Those variables of an image that the driver has an address for.
struct FoundVariables {
    QByteArrayList names;
    QList<quint64> addresses;
};

// A module of the program, as the PTX that really runs.
struct DebugImage {
    explicit DebugImage(ptx::Program program);

    bool isOptimised() const;
    FoundVariables variablesFoundBy(const KernelQuestion& question) const;

    ptx::Survey survey;
    // Each that a kernel may use, unless several linked files have one of that name.
    QList<ImageVariable> variables;
    QHash<quint64, QByteArray> kernelsByDigest;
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
    // The PTX names files as they were at the build.
    QString compiledPathOf(const QString& source, const DebugImage& image) const;

private:
    ptx::Program programIn(const QByteArray& bytes, const ImageQuestion& question);
    ptx::Program programInFatbin(const QByteArray& bytes, const ImageQuestion& question);

    RunContext& context_;
    const Target& target_;
    AgentLink& agent_;
    QHash<quint64, std::shared_ptr<const DebugImage>> images_;
    QHash<quint64, QByteArray> unread_; // The user has cancelled the reading, and the agent sends each only once.
    QHash<quint64, QString> failures_;
};

} // namespace warplight
