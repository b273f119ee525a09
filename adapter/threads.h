#pragma once

#include "adapter/inspector.h"

#include <QJsonArray>

namespace warplight::dap {

// An editor lists every thread, so it cannot be given the GPU's. It gets the host's, the GPU thread in focus, one for
// each line on which GPU threads stand, and one for each other process of the run.
class Threads : public QObject {
    Q_OBJECT
public:
    // A row of a call stack.
    struct StackRow {
        std::optional<Focus> focus; // Nothing where only the place is known.
        quint64 pc = 0;
        std::optional<ProcessId> otherProcess;
    };

    explicit Threads(Inspector& inspector) : inspector_(inspector), session_(inspector.session()) {}

    // Takes the session's selection for the thread in focus, and forgets all frames. Returns that thread's id.
    int adoptSelection();
    int focusedId() const { return focusedId_; }

    void list(const Request& request);
    void listFrames(const Request& request);

    // These throw a Failure if the id is not of this stop.
    Focus focusOfThread(const QJsonValue& id) const;
    StackRow rowOf(const QJsonValue& id) const;
    // Without an id, the frame of the stop.
    Focus focusOfFrame(const QJsonValue& id) const;

    std::optional<Focus> focusAt(quint64 pc) const;

private:
    struct Thread {
        Focus focus;
        ProcessId process;
    };

    int add(const QString& key, const Thread& thread);
    int add(const Focus& focus);
    Thread threadWith(const QJsonValue& id) const;
    void readStacks(const Request& request, const std::function<void(const Stacks&)>& then);
    void replyWithThreads(const Request& request, const Stacks& stacks, const GpuState& gpu);
    QJsonObject addRow(const Frame& frame, const StackRow& row);
    QJsonArray rowsOf(const ThreadStack& stack);
    void replyWithRows(const Request& request, const QJsonArray& rows);

    Inspector& inspector_;
    Session& session_;
    QHash<QString, int> idsByKey_; // An id means the same for as long as the run lasts.
    QHash<int, Thread> threads_;
    QHash<int, QJsonArray> rowsByThread_;
    QHash<int, StackRow> rows_;
    QJsonArray listed_;
    std::optional<Stacks> stacks_;
    Focus focused_;
    int focusedId_ = 1;
    int lastRowId_ = 0;
};

} // namespace warplight::dap
