#pragma once

#include "engine/instrument/agent_link.h"
#include "engine/ptx/survey.h"

namespace warplight {

// A module of the program, as the PTX that really runs.
struct DebugImage {
    explicit DebugImage(ptx::Program program);

    ptx::Survey survey;
    // Each that a kernel may use, unless several linked files have one of that name.
    QList<ImageVariable> variables;
    QHash<quint64, QByteArray> kernelsByDigest;
};

// The debug modules that the agent has asked about.
class DebugImages {
public:
    DebugImages(Debuggee& debuggee, AgentLink& agent) : debuggee_(debuggee), agent_(agent) {}

    // Throws a Failure that says why its PTX cannot be had.
    const DebugImage& read(const ImageQuestion& question);
    // Null unless it has been read.
    const DebugImage* find(quint64 serial) const { return images_.value(serial).get(); }
    // The PTX names files as they were at the build.
    QString compiledPathOf(const QString& source, const DebugImage& image) const;

private:
    ptx::Program programIn(const QByteArray& bytes, const ImageQuestion& question);

    Debuggee& debuggee_;
    AgentLink& agent_;
    QHash<quint64, std::shared_ptr<const DebugImage>> images_;
    QHash<quint64, QByteArray> unread_; // The user has cancelled the reading, and the agent sends each only once.
    QHash<quint64, QString> failures_;
};

} // namespace warplight
